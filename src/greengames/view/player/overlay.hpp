#pragma once

#include <string_view>

#include "greengames/model/math.hpp"
#include "greengames/view/render/studio.hpp"

struct ImGuiContext;

namespace gg::view {

/// Dear ImGui, in our style, drawn over a target. It is made after the OpenGL context, and is ImGui's
/// current context until it gives that back to the host's.
class Overlay {
 public:
  Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  /// ImGui may be called between these two. `scale` is the target's pixels to one of ImGui's units.
  void begin(const Target& target, float seconds_passed, float scale = 1);
  void end(const Target& target);

 private:
  ImGuiContext* hosts_context_;
  ImGuiContext* context_;
};

/// For a `Studio`: writes with `draw_label`, on an overlay that it makes when first used.
[[nodiscard]] CaptionWriter imgui_captions();

/// Writes white text on a dark plate. `pivot` is the part of the plate that lies at `position`: (0, 0) for its top left
/// corner, (1, 1) for its bottom right. The text wraps to fit the picture.
void draw_label(std::string_view text, vec2 position, vec2 pivot, float font_size, float opacity = 1);

/// Wrapped text, in which no character is special.
void draw_text(std::string_view text);
void draw_text(std::string_view text, vec3 color);

inline constexpr vec3 dim_color(0.62F, 0.66F, 0.70F), good_color(0.36F, 0.80F, 0.52F),
    warning_color(0.98F, 0.76F, 0.30F), error_color(1, 0.45F, 0.42F);

}  // namespace gg::view
