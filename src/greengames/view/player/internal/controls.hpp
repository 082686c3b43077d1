#pragma once

#include <SDL3/SDL_events.h>

#include <array>
#include <bitset>
#include <string>

#include "greengames/view/player/game_cameras.hpp"
#include "greengames/view/player/internal/touch_pad.hpp"

namespace gg::view {

/// Turns keyboard, mouse, gamepad and touch events into a camera's steering and each tick's input.
class Controls {
 public:
  /// What the player asks of the program, and not of the game.
  enum class Request : std::uint8_t { nothing, pause, credits };

  /// The actions outlive it.
  explicit Controls(const std::vector<game::Action>& actions) : touch_pad(actions), actions_(actions) {}

  Request handle(const SDL_Event& event);
  /// Passes on what was dragged, and the keys and the stick that have been held for `seconds`.
  void steer(Cameraman& cameraman, float seconds);
  /// The input for the tick after the world's, with movement relative to a camera's yaw. A press too short to span a
  /// tick counts once.
  [[nodiscard]] world::Input take_input(const world::World& world, float camera_yaw);
  /// Forgets the presses that no tick has taken.
  void forget_presses();

  TouchPad touch_pad;

 private:
  /// By device and code.
  using Switches = std::array<std::bitset<SDL_SCANCODE_COUNT>, 4>;

  Request set(game::Control control, bool down);
  /// One where a key is held and no action has taken it, and else zero.
  [[nodiscard]] float held(SDL_Scancode key) const;
  [[nodiscard]] vec2 stick(SDL_GamepadAxis x, SDL_GamepadAxis y) const;
  void take_actions(const world::World& world, world::Input& input);

  const std::vector<game::Action>& actions_;
  Switches down_;
  std::bitset<SDL_SCANCODE_COUNT> tapped_keys_;
  std::bitset<game::max_actions> tapped_actions_;
  std::array<float, SDL_GAMEPAD_AXIS_COUNT> axes_{};
  vec2 drag_{0};
  float zoom_ = 1;
  bool jump_ = false;
};

/// Whether an action has taken a control, which then does not do its usual job.
[[nodiscard]] bool is_bound(const std::vector<game::Action>& actions, game::Control control);

// These two join SDL 3 to Dear ImGui, whose package has no backend for it.

/// Sets up navigation by keyboard and gamepad.
void connect_imgui();

/// `pasted` holds what ImGui last took from it.
void connect_imgui_clipboard(std::string& pasted);

/// `scale` takes the window's coordinates to ImGui's.
void send_to_imgui(const SDL_Event& event, float scale);

}  // namespace gg::view
