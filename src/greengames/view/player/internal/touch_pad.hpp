#pragma once

#include <SDL3/SDL_events.h>

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "greengames/game/actions.hpp"
#include "greengames/model/math.hpp"

namespace gg::view {

/// The controls of a touch screen: a stick wherever a finger lands on the left, a drag on the right to look, and
/// buttons.
class TouchPad {
 public:
  /// The numbers of the buttons. Each action's follows these.
  enum Button : std::uint8_t { pause, jump, first_action };

  explicit TouchPad(const std::vector<game::Action>& actions);

  /// In ImGui's units.
  void resize(vec2 screen) { screen_ = screen; }
  /// Gives the button that the event presses, if any.
  std::optional<std::size_t> handle(const SDL_Event& event);
  /// Nothing is drawn until the screen has been touched.
  void draw() const;

  [[nodiscard]] bool is_in_use() const { return is_in_use_; }
  [[nodiscard]] bool is_down(std::size_t button) const;
  /// Right and down, up to a length of 1.
  [[nodiscard]] vec2 stick() const;
  /// How far fingers have dragged since the last call.
  [[nodiscard]] vec2 take_drag() { return std::exchange(drag_, vec2(0)); }
  [[nodiscard]] vec2 centre_of(std::size_t button) const;

 private:
  struct Finger {
    vec2 start;
    vec2 now;
    std::optional<std::size_t> button;
    bool steers = false;
  };

  [[nodiscard]] float radius() const;

  std::vector<std::string> labels_;
  vec2 screen_{1};
  std::map<SDL_FingerID, Finger> fingers_;
  vec2 drag_{0};
  bool is_in_use_ = false;
};

}  // namespace gg::view
