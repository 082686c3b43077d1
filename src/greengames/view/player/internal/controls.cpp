#include "greengames/view/player/internal/controls.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gg::view {
namespace {

constexpr float degrees_per_pixel = 0.25F;
constexpr float degrees_per_second = 150;
constexpr float dead_zone = 0.2F;
/// Movement is rounded to this, so that a trembling stick does not fill a recording.
constexpr float move_step = 1.F / 128;

}  // namespace

void Controls::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_EVENT_KEY_DOWN:
      if (event.key.repeat) break;
      down_[event.key.scancode] = tapped_[event.key.scancode] = true;
      jump_ = jump_ || event.key.scancode == SDL_SCANCODE_SPACE;
      break;
    case SDL_EVENT_KEY_UP:
      down_[event.key.scancode] = false;
      break;
    case SDL_EVENT_MOUSE_MOTION:
      if (event.motion.state != 0) turn(vec2(event.motion.xrel, event.motion.yrel) * degrees_per_pixel);
      break;
    case SDL_EVENT_MOUSE_WHEEL:
      camera_.distance = std::clamp(camera_.distance * std::pow(0.9F, event.wheel.y), 2.F, 25.F);
      break;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
      if (event.gaxis.axis < axes_.size()) axes_[event.gaxis.axis] = event.gaxis.value / 32767.F;
      break;
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
      jump_ = jump_ || event.gbutton.button == SDL_GAMEPAD_BUTTON_SOUTH;
      break;
    case SDL_EVENT_GAMEPAD_REMOVED:
      axes_ = {};
      break;
    default:
      break;
  }
}

void Controls::turn(vec2 degrees) {
  camera_.yaw = std::fmod(camera_.yaw - degrees.x, 360.F);
  camera_.pitch = std::clamp(camera_.pitch + degrees.y, -30.F, 80.F);
}

vec2 Controls::stick(SDL_GamepadAxis x, SDL_GamepadAxis y) const {
  const vec2 tilt(axes_[x], axes_[y]);
  const float length = glm::length(tilt);
  return length <= dead_zone ? vec2(0) : tilt / length * std::min((length - dead_zone) / (1 - dead_zone), 1.F);
}

void Controls::advance(float seconds) {
  const vec2 keys(held(SDL_SCANCODE_E) - held(SDL_SCANCODE_Q), 0);
  turn((keys + stick(SDL_GAMEPAD_AXIS_RIGHTX, SDL_GAMEPAD_AXIS_RIGHTY)) * degrees_per_second * seconds);
}

world::Input Controls::take_input() {
  const auto either = [&](SDL_Scancode letter, SDL_Scancode arrow) { return std::max(held(letter), held(arrow)); };
  vec2 push = stick(SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_LEFTY);
  push.x += either(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - either(SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
  push.y += either(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - either(SDL_SCANCODE_W, SDL_SCANCODE_UP);
  push /= std::max(glm::length(push), 1.F);
  const vec3 move = Camera{.yaw = camera_.yaw}.axes() * vec3(push.x, 0, push.y);
  tapped_.reset();
  // Adding zero turns a negative zero into a plain one.
  return {glm::round(vec2(move.x, move.z) / move_step) * move_step + 0.F, std::exchange(jump_, false)};
}

}  // namespace gg::view
