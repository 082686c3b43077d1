#include "greengames/view/player/internal/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gg::view {
namespace {

using enum game::Control::Device;

constexpr float degrees_per_pixel = 0.25F;
constexpr float degrees_per_second = 150;
constexpr float dead_zone = 0.2F;
/// A trigger goes down past the first, and up under the second.
constexpr float trigger_down = 0.5F, trigger_up = 0.35F;
/// Movement is rounded to this, so that a trembling stick does not fill a recording.
constexpr float move_step = 1.F / 128;

/// The right-hand one of a pair of keys does what the left-hand one does.
SDL_Scancode plain_key(SDL_Scancode key) {
  if (key >= SDL_SCANCODE_RCTRL && key <= SDL_SCANCODE_RALT) {
    return static_cast<SDL_Scancode>(key - SDL_SCANCODE_RCTRL + SDL_SCANCODE_LCTRL);
  }
  return key == SDL_SCANCODE_KP_ENTER ? SDL_SCANCODE_RETURN : key;
}

/// Whether an action was down as the world's latest tick ended.
bool is_held(const world::World& world, std::size_t action) {
  bool held = world.is_pressed(action);
  for (const world::ActionEvent& event : world.action_events()) {
    if (event.action == action) held = event.pressed;
  }
  return held;
}

}  // namespace

bool is_bound(const std::vector<game::Action>& actions, game::Control control) {
  return std::ranges::any_of(
      actions, [&](const game::Action& action) { return std::ranges::contains(action.controls, control); });
}

Controls::Request Controls::set(game::Control control, bool down) {
  auto state = down_[std::to_underlying(control.device)][control.code];
  const bool is_press = down && !state;
  state = down;
  if (!is_press) return Request::nothing;
  for (std::size_t action = 0; action < actions_.size(); ++action) {
    if (std::ranges::contains(actions_[action].controls, control)) tapped_actions_[action] = true;
  }
  if (is_bound(actions_, control)) return Request::nothing;
  const auto is = [&](SDL_Scancode key, SDL_GamepadButton button) {
    return control == game::Control{keyboard, key} || control == game::Control{gamepad, button};
  };
  if (control.device == keyboard) tapped_keys_[control.code] = true;
  jump_ = jump_ || is(SDL_SCANCODE_SPACE, SDL_GAMEPAD_BUTTON_SOUTH);
  if (is(SDL_SCANCODE_ESCAPE, SDL_GAMEPAD_BUTTON_START)) return Request::pause;
  return is(SDL_SCANCODE_C, SDL_GAMEPAD_BUTTON_BACK) ? Request::credits : Request::nothing;
}

Controls::Request Controls::handle(const SDL_Event& event) {
  if (const std::optional<std::size_t> button = touch_pad.handle(event)) {
    if (*button == TouchPad::pause) return Request::pause;
    if (*button == TouchPad::jump) jump_ = true;
    if (*button >= TouchPad::first_action) tapped_actions_[*button - TouchPad::first_action] = true;
  }
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
      return event.key.repeat ? Request::nothing : set({keyboard, plain_key(event.key.scancode)}, event.key.down);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
      return event.button.which == SDL_TOUCH_MOUSEID ? Request::nothing
                                                     : set({mouse, event.button.button}, event.button.down);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
      return set({gamepad, event.gbutton.button}, event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN);
    case SDL_EVENT_MOUSE_MOTION: {
      const auto drags = [&](int button) {
        return (event.motion.state & SDL_BUTTON_MASK(button)) != 0 && !is_bound(actions_, {mouse, button});
      };
      if (event.motion.which != SDL_TOUCH_MOUSEID && std::ranges::any_of(std::array{1, 2, 3}, drags)) {
        drag_ += vec2(event.motion.xrel, event.motion.yrel);
      }
      break;
    }
    case SDL_EVENT_MOUSE_WHEEL:
      zoom_ *= std::pow(0.9F, event.wheel.y);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION: {
      const int axis = event.gaxis.axis;
      if (axis >= SDL_GAMEPAD_AXIS_COUNT) break;
      axes_[axis] = event.gaxis.value / 32767.F;
      return set({trigger, axis}, axes_[axis] > (down_[std::to_underlying(trigger)][axis] ? trigger_up : trigger_down));
    }
    case SDL_EVENT_GAMEPAD_REMOVED:
      axes_ = {};
      for (const auto device : {gamepad, trigger}) down_[std::to_underlying(device)].reset();
      break;
    default:
      break;
  }
  return Request::nothing;
}

float Controls::held(SDL_Scancode key) const {
  return (down_[std::to_underlying(keyboard)][key] || tapped_keys_[key]) && !is_bound(actions_, {keyboard, key}) ? 1
                                                                                                                 : 0;
}

vec2 Controls::stick(SDL_GamepadAxis x, SDL_GamepadAxis y) const {
  const vec2 tilt(axes_[x], axes_[y]);
  const float length = glm::length(tilt);
  return length <= dead_zone ? vec2(0) : tilt / length * std::min((length - dead_zone) / (1 - dead_zone), 1.F);
}

void Controls::steer(Cameraman& cameraman, float seconds) {
  const vec2 keys(held(SDL_SCANCODE_E) - held(SDL_SCANCODE_Q), 0);
  const vec2 turning = keys + stick(SDL_GAMEPAD_AXIS_RIGHTX, SDL_GAMEPAD_AXIS_RIGHTY);
  const vec2 dragged = std::exchange(drag_, vec2(0)) + touch_pad.take_drag();
  cameraman.steer(turning * degrees_per_second * seconds + dragged * degrees_per_pixel, std::exchange(zoom_, 1));
}

// Each change is worked out from what the world holds, so a release that came during a pause or a replay is not lost.
void Controls::take_actions(const world::World& world, world::Input& input) {
  for (std::size_t action = 0; action < actions_.size(); ++action) {
    const bool is_down = touch_pad.is_down(TouchPad::first_action + action) ||
                         std::ranges::any_of(actions_[action].controls, [&](game::Control control) {
                           return down_[std::to_underlying(control.device)].test(control.code);
                         });
    if (is_held(world, action)) {
      if (!is_down || tapped_actions_[action]) input.release.push_back(actions_[action].name);
    } else if (tapped_actions_[action]) {
      input.press.push_back(actions_[action].name);
      tapped_actions_[action] = false;
    }
  }
}

world::Input Controls::take_input(const world::World& world, float camera_yaw) {
  const auto either = [&](SDL_Scancode letter, SDL_Scancode arrow) { return std::max(held(letter), held(arrow)); };
  vec2 push = stick(SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_LEFTY) + touch_pad.stick();
  push.x += either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
  push.y += either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - either(SDL_SCANCODE_W, SDL_SCANCODE_UP);
  push /= std::max(glm::length(push), 1.F);
  const vec3 move = Camera{.yaw = camera_yaw}.axes() * vec3(push.x, 0, push.y);
  tapped_keys_.reset();
  // Adding zero turns a negative zero into a plain one.
  world::Input input{glm::round(vec2(move.x, move.z) / move_step) * move_step + 0.F, std::exchange(jump_, false)};
  take_actions(world, input);
  return input;
}

void Controls::forget_presses() {
  tapped_keys_.reset();
  tapped_actions_.reset();
  jump_ = false;
  drag_ = vec2(0);
  zoom_ = 1;
  (void)touch_pad.take_drag();
}

}  // namespace gg::view
