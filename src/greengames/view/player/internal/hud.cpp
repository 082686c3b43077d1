#include "greengames/view/player/internal/hud.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "greengames/media/image/pixel_art.hpp"
#include "greengames/platform/opengl/gl.hpp"
#include "greengames/view/player/internal/placement.hpp"

namespace gg::view {
namespace {

using Kind = world::HudItem::Kind;

// In a script's pixels.
constexpr float script_height = 720, usual_margin = 20, usual_gap = 8, text_height = 28, choice_height = 32;
constexpr vec2 bar_size(260, 22), floating_bar_size(80, 10);
/// Of a menu's entry, in heights of its letters.
constexpr float entry_pitch = 1.75F, entry_height = 1.5F, entry_padding = 1.2F, least_entry_width = 8;
/// Larger letters are drawn from these, so that a title cannot fill the font's texture.
constexpr float largest_letters = 512;
constexpr game::Color bar_color{0xd8, 0x40, 0x38}, choice_color{0x2e, 0x87, 0x59};

ImVec2 im(vec2 point) { return {point.x, point.y}; }

ImU32 im(game::Color color) { return IM_COL32(color.red, color.green, color.blue, 255); }

float letters_of(const world::HudItem& item, float unit) {
  const float usual = item.kind == Kind::menu ? choice_height : text_height;
  return std::clamp(std::round((item.size.x > 0 ? item.size.x : usual) * unit), 6.F, largest_letters);
}

vec2 extent_of(std::string_view text, float letters, float widest) {
  const ImVec2 extent =
      ImGui::GetFont()->CalcTextSizeA(letters, FLT_MAX, widest, text.data(), text.data() + text.size());
  return {extent.x, extent.y};
}

/// With a dark edge, so that it reads over anything. Each line is aligned on its own, from 0 for left to 1 for right.
void write(std::string_view text, const Patch& place, float letters, ImU32 color, float alignment) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float edge = std::max(std::round(letters / 24), 1.F), widest = place.size.x + 1;
  float top = place.corner.y;
  for (const auto part : std::views::split(text, '\n')) {
    const std::string_view line(part);
    const vec2 extent = extent_of(line, letters, widest);
    const vec2 corner = glm::round(vec2(place.corner.x + (place.size.x - extent.x) * alignment, top));
    top += std::max(extent.y, letters);
    if (line.empty()) continue;
    const auto put = [&](vec2 offset, ImU32 ink) {
      list.AddText(ImGui::GetFont(), letters, im(corner + offset * edge), ink, line.data(), line.data() + line.size(),
                   widest);
    };
    for (const vec2 offset : {vec2(1, 1), vec2(-1, 1), vec2(1, -1), vec2(-1, -1)}) put(offset, IM_COL32(0, 0, 0, 150));
    put(vec2(0), color);
  }
}

void fill(const Patch& place, ImU32 color, float rounding) {
  ImGui::GetBackgroundDrawList()->AddRectFilled(im(glm::round(place.corner)), im(glm::round(place.corner + place.size)),
                                                color, rounding);
}

/// Where the top of a piece or character is on the screen, unless it is behind the camera or out of sight.
std::optional<vec2> spot_over(world::Handle handle, const world::World& world, const Camera& camera, float fraction,
                              const Patch& screen) {
  const std::optional<Whereabouts> thing = whereabouts_of(world, handle, fraction);
  if (!thing) return std::nullopt;
  const vec3 top = thing->position + vec3(0, thing->top + 0.15F, 0), eye = camera.eye();
  const vec4 clip = camera.clip_from_world(screen.size.x / screen.size.y) * vec4(top, 1);
  if (clip.w < 0.1F || std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w * 1.2F) return std::nullopt;
  const std::optional<world::RayHit> wall =
      world.cast_as_left({eye, glm::normalize(top - eye), glm::distance(top, eye), {handle, world::player_handle}});
  const world::Piece* piece = wall ? world.piece(wall->handle) : nullptr;
  if (wall && (wall->handle == world::nobody || (piece != nullptr && piece->visible))) return std::nullopt;
  return screen.corner + (vec2(clip.x, -clip.y) / clip.w + 1.F) / 2.F * screen.size;
}

}  // namespace

const Hud::Picture& Hud::picture(const std::string& id) {
  if (const auto found = pictures_.find(id); found != pictures_.end()) return found->second;
  const std::string& path = game_.textures.at(id);
  const Image image{.name = path, .bytes = Bytes(std::from_range, game_.bytes(path))};
  const media::ImageInfo info = media::probe_image(image.bytes).value_or(media::ImageInfo{});
  return pictures_[id] = {textures_.load(std::array{Textures::Request{&image, Encoding::data}}).front(),
                          vec2(info.width, info.height), media::needs_sharp_pixels(image.bytes)};
}

vec2 Hud::size_of(const world::HudItem& item, float unit, float widest) {
  const float letters = letters_of(item, unit);
  if (item.kind == Kind::text) return extent_of(item.text, letters, widest);
  if (item.kind == Kind::menu) {
    float width = letters * least_entry_width;
    for (const std::string& choice : item.choices) {
      width = std::max(width, extent_of(choice, letters, 0).x + 2 * entry_padding * letters);
    }
    return {std::min(width, widest), (item.choices.size() * entry_pitch - entry_pitch + entry_height) * letters};
  }
  const bool is_bar = item.kind == Kind::bar;
  const vec2 natural = !is_bar ? picture(item.text).size : item.over == world::nobody ? bar_size : floating_bar_size;
  const float width = item.size.x > 0 ? item.size.x : natural.x;
  return vec2(width, item.size.y > 0 ? item.size.y : natural.y * (is_bar ? 1 : width / natural.x)) * unit;
}

void Hud::draw(const world::World& world, const Camera& camera, float fraction, const Patch& screen) {
  const std::vector<world::HudItem>& items = world.presentation().hud;
  const float unit = std::min(screen.size.y, screen.size.x * 1.25F) / script_height;
  const float gap = usual_gap * unit, widest = screen.size.x - 2 * usual_margin * unit;
  const auto newest = std::ranges::find(items | std::views::reverse, Kind::menu, &world::HudItem::kind);
  if (newest == items.rend() || newest->id != menu_ || newest->choices.size() != choices_.size()) selected_ = 0;
  menu_ = newest == items.rend() ? "" : newest->id;
  choices_ = newest == items.rend() ? std::vector<std::string>() : newest->choices;
  entries_.clear();

  // Items without a margin of their own stack at their anchor, or over their thing.
  using Stack = std::tuple<world::Handle, float, float>;
  const auto anchor_of = [](const world::HudItem& item) {
    return item.over != world::nobody ? vec2(0.5F, 1) : item.anchor.value_or(vec2(item.kind == Kind::menu ? 0.5F : 0));
  };
  const auto stack_of = [&](const world::HudItem& item) {
    return Stack(item.over, anchor_of(item).x, anchor_of(item).y);
  };
  std::map<Stack, float> heights, filled;
  for (const world::HudItem& item : items) {
    if (!item.margin) heights[stack_of(item)] += size_of(item, unit, widest).y + gap;
  }
  for (const world::HudItem& item : items) {
    vec2 size = size_of(item, unit, widest);
    const vec2 anchor = anchor_of(item);
    const bool floats = item.over != world::nobody;
    const std::optional<vec2> spot =
        floats ? spot_over(item.over, world, camera, fraction, screen) : screen.corner + screen.size * anchor;
    if (!spot) continue;
    // A long menu shrinks to fit.
    const float shrink = item.kind == Kind::menu ? std::min(screen.size.y * 0.94F / size.y, 1.F) : 1;
    if (shrink < 1) size = size_of(item, unit * shrink, widest);
    const vec2 inwards = glm::mix(vec2(1), vec2(-1), glm::equal(anchor, vec2(1)));
    vec2 corner = *spot - size * anchor;
    if (item.margin) {
      corner += *item.margin * (item.margin_is_inset ? 1.F - 2.F * anchor : inwards) * unit;
    } else {
      if (!floats) corner += (1.F - 2.F * anchor) * usual_margin * unit;
      const float before = std::exchange(filled[stack_of(item)], filled[stack_of(item)] + size.y + gap);
      corner.y += before * inwards.y;
      if (anchor.y == 0.5F) corner.y += (size.y - std::min(heights[stack_of(item)] - gap, screen.size.y * 0.94F)) / 2;
    }
    draw_item(item, {corner, size}, unit * shrink, anchor.x);
  }
}

void Hud::draw_item(const world::HudItem& item, const Patch& place, float unit, float alignment) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  switch (item.kind) {
    case Kind::text:
      return write(item.text, place, letters_of(item, unit), im(item.color.value_or(game::Color())), alignment);
    case Kind::menu:
      return draw_choices(item, place, unit);
    case Kind::bar: {
      const float rim = std::clamp(std::round(place.size.y / 8), 1.F, 3 * std::max(unit, 1.F));
      fill(place, IM_COL32(12, 14, 18, 200), rim * 2);
      const vec2 inner = glm::max(place.size - 2 * rim, 0.F) * vec2(item.value, 1);
      if (item.value > 0) fill({place.corner + rim, glm::max(inner, 1.F)}, im(item.color.value_or(bar_color)), rim);
      return;
    }
    case Kind::image: {
      const Picture& shown = picture(item.text);
      const vec2 corner = glm::round(place.corner);
      unsigned sampler = textures_.sampler({.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp, .nearest = shown.sharp});
      const auto bind = [](const ImDrawList*, const ImDrawCmd* command) {
        glBindSampler(0, *static_cast<unsigned*>(command->UserCallbackData));
      };
      list.AddCallback(bind, &sampler, sizeof sampler);
      list.AddImage(static_cast<ImTextureID>(*shown.texture), im(corner), im(corner + glm::round(place.size)), {0, 0},
                    {1, 1}, im(item.color.value_or(game::Color())));
      list.AddCallback(ImDrawCallback_ResetRenderState, nullptr);  // NOLINT(performance-no-int-to-ptr)
      return;
    }
  }
}

void Hud::draw_choices(const world::HudItem& menu, const Patch& place, float unit) {
  const float letters = letters_of(menu, unit);
  for (int index = 0; index < std::ssize(menu.choices); ++index) {
    const Patch entry{place.corner + vec2(0, index * entry_pitch * letters), {place.size.x, entry_height * letters}};
    const bool is_live = menu.id == menu_;
    if (is_live) entries_.push_back(entry);
    fill(entry, is_live && index == selected_ ? im(menu.color.value_or(choice_color)) : IM_COL32(20, 24, 30, 215),
         letters / 5);
    write(menu.choices[index], {entry.corner + vec2(0, (entry.size.y - letters) / 2), entry.size}, letters,
          IM_COL32_WHITE, 0.5F);
  }
}

}  // namespace gg::view
