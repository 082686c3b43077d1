#pragma once

#include <SDL3/SDL_events.h>

#include <array>
#include <bitset>
#include <string>

#include "greengames/view/player/game_cameras.hpp"

namespace gg::view {

/// Turns keyboard, mouse and gamepad events into a camera and each tick's input.
class Controls {
 public:
  void handle(const SDL_Event& event);
  /// Turns the camera by the keys and the stick that are held.
  void advance(float seconds);

  /// Where the player wants the camera; `follow_player` aims it.
  [[nodiscard]] const Camera& camera() const { return camera_; }
  /// The input for the next tick, with movement relative to the camera. A press too short to span a tick counts once.
  [[nodiscard]] world::Input take_input();

 private:
  void turn(vec2 degrees);
  [[nodiscard]] float held(SDL_Scancode key) const { return down_[key] || tapped_[key] ? 1 : 0; }
  [[nodiscard]] vec2 stick(SDL_GamepadAxis x, SDL_GamepadAxis y) const;

  Camera camera_ = starting_camera;
  std::bitset<SDL_SCANCODE_COUNT> down_;
  std::bitset<SDL_SCANCODE_COUNT> tapped_;
  std::array<float, SDL_GAMEPAD_AXIS_COUNT> axes_{};
  bool jump_ = false;
};

// These two join SDL 3 to Dear ImGui, whose package has no backend for it.

/// Sets up the clipboard, and navigation by keyboard and gamepad. `pasted` holds what ImGui last took from it.
void connect_imgui(std::string& pasted);

/// `scale` takes the window's coordinates to ImGui's.
void send_to_imgui(const SDL_Event& event, float scale);

}  // namespace gg::view
