// Choosing in a script's menu, by keyboard, mouse, gamepad or touch. A finger also comes as a mouse.

#include <algorithm>

#include "greengames/view/player/internal/hud.hpp"

namespace gg::view {

bool Hud::move_selection(int steps) {
  const auto count = static_cast<int>(entries_.size());
  selected_ = (selected_ + steps + count) % count;
  return true;
}

bool Hud::choose() {
  chosen_ = {menu_, selected_};
  return true;
}

bool Hud::point_at(vec2 place) {
  const auto entry = std::ranges::find_if(entries_, [&](const Patch& patch) { return patch.holds(place); });
  if (entry != entries_.end()) selected_ = static_cast<int>(entry - entries_.begin());
  return entry != entries_.end();
}

bool Hud::handle(const SDL_Event& event, float scale) {
  if (!has_menu()) return false;
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN: {
      const SDL_Scancode key = event.key.scancode;
      if (key == SDL_SCANCODE_UP || key == SDL_SCANCODE_W) return move_selection(-1);
      if (key == SDL_SCANCODE_DOWN || key == SDL_SCANCODE_S) return move_selection(1);
      const bool confirms = key == SDL_SCANCODE_RETURN || key == SDL_SCANCODE_KP_ENTER || key == SDL_SCANCODE_SPACE;
      return confirms && !event.key.repeat && choose();
    }
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
      if (event.gbutton.button == SDL_GAMEPAD_BUTTON_DPAD_UP) return move_selection(-1);
      if (event.gbutton.button == SDL_GAMEPAD_BUTTON_DPAD_DOWN) return move_selection(1);
      return event.gbutton.button == SDL_GAMEPAD_BUTTON_SOUTH && choose();
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      if (event.gaxis.axis == SDL_GAMEPAD_AXIS_LEFTY) {
        const int pushed = event.gaxis.value / (INT16_MAX * 2 / 3);
        if (std::exchange(stick_, pushed) != pushed) move_selection(pushed);
      }
      return false;
    case SDL_EVENT_MOUSE_MOTION:
      point_at(vec2(event.motion.x, event.motion.y) * scale);
      return false;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
      return event.button.button == SDL_BUTTON_LEFT && point_at(vec2(event.button.x, event.button.y) * scale) &&
             choose();
    default:
      return false;
  }
}

}  // namespace gg::view
