#include "greengames/world/presentation.hpp"

#include <algorithm>

#include "greengames/world/refusals.hpp"

namespace gg::world {

void Presentation::enter(const game::Scene& scene) {
  sky = scene.sky;
  camera = {.view = scene.camera};
  lights.clear();
  for (const game::Light& each : scene.lights) add_light({each});
}

void Presentation::forget(Handle handle) {
  dressings.erase(handle);
  std::erase_if(lights, [&](const Light& each) { return each.carrier == handle; });
  std::erase_if(hud, [&](const HudItem& item) { return item.over == handle; });
  if (camera.follows == handle) camera.follows = player_handle;
}

const Dressing* Presentation::dressing(Handle handle) const {
  const auto found = dressings.find(handle);
  return found == dressings.end() ? nullptr : &found->second;
}

const HudItem* Presentation::hud_item(std::string_view id) const {
  const auto found = std::ranges::find(hud, id, &HudItem::id);
  return found == hud.end() ? nullptr : &*found;
}

Light* Presentation::light(Serial serial) {
  const auto found = std::ranges::find(lights, serial, &Light::serial);
  return found == lights.end() ? nullptr : &*found;
}

void Presentation::show(HudItem item) {
  if (const auto found = std::ranges::find(hud, item.id, &HudItem::id); found != hud.end()) {
    *found = std::move(item);
    return;
  }
  check_room(hud.size() + 1, max_hud_items, "items of the interface", "use their ids again, or remove some first");
  hud.push_back(std::move(item));
}

Serial Presentation::add_light(Light light) {
  check_room(lights.size() + 1, game::max_lights, "lights", "remove some first");
  light.serial = ++last_serial;
  return lights.emplace_back(light).serial;
}

Serial Presentation::attach(Handle holder, Attachment attachment) {
  std::size_t all = 1;
  for (const auto& [handle, each] : dressings) all += each.attachments.size();
  std::vector<Attachment>& own = dressings[holder].attachments;
  check_room(own.size() + 1, max_attachments, "models attached to one", "remove some first");
  check_room(all, max_all_attachments, "attached models", "remove some first");
  attachment.serial = ++last_serial;
  return own.emplace_back(std::move(attachment)).serial;
}

}  // namespace gg::world
