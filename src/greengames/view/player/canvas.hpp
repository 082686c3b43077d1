#pragma once

#include <optional>
#include <string>

#include "greengames/platform/window/window.hpp"
#include "greengames/view/player/overlay.hpp"

namespace gg::view {

/// Draws scenes in a window, which outlives it, with ImGui over them.
class Canvas {
 public:
  Canvas(Window& window, const Host& host);

  [[nodiscard]] Textures& textures() { return renderer_.textures(); }
  /// For a desktop's text fields.
  void connect_clipboard();

  /// Takes the window's events, shows them to ImGui and starts a frame, `seconds` after the one before. False, with no
  /// frame started, once the user has quit.
  [[nodiscard]] bool begin_frame(float seconds);
  /// Those seconds, but at most a quarter of one.
  [[nodiscard]] float seconds_passed() const { return seconds_passed_; }
  /// Takes the window's coordinates to ImGui's.
  [[nodiscard]] float event_scale() const { return window_.pixel_density() / scale_; }
  /// In ImGui's units.
  [[nodiscard]] vec2 size() const;
  /// Draws the scene between margins, given in ImGui's units, then the interface, and shows them.
  void end_frame(const RenderScene& scene, float left_margin = 0, float right_margin = 0);

 private:
  Window& window_;
  Renderer renderer_;
  Overlay overlay_;
  std::optional<Target> target_;
  std::string pasted_;
  float seconds_passed_ = 0;
  float scale_ = 1;
};

}  // namespace gg::view
