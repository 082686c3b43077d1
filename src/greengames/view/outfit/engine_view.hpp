#pragma once

#include <span>
#include <vector>

#include "greengames/view/render/studio.hpp"

/// How the FOnline engine shows a character: through an orthographic camera that never turns.
namespace gg::view::engine {

inline constexpr float tilt_degrees = 25.6589F;
inline constexpr float pixels_per_unit = 40;
inline constexpr int directions = 6;

/// In degrees about Y, as `fo3d::Instance` takes them. Directions run clockwise from the upper right.
[[nodiscard]] constexpr float facing_of(int direction) { return 180 - (60 * static_cast<float>(direction) + 30); }

/// What `points` cover of the screen, in units right of and above the origin; with their shadows, if those are drawn.
[[nodiscard]] Box extent_of(std::span<const vec3> points, bool shadows);

/// It puts the origin at the pixel `anchor` of a picture of `size`, counted from the top left.
[[nodiscard]] Camera camera(vec2 size, vec2 anchor, float scale = pixels_per_unit);

/// The whole pixel that centres `extent` in such a picture.
[[nodiscard]] vec2 centring_anchor(const Box& extent, vec2 size, float scale = pixels_per_unit);

/// Puts the ground at Y = 0, and casts the shadows of what is in `box` a little away from the viewer.
void set_ground(RenderScene& scene, const Box& box, bool shadows);

}  // namespace gg::view::engine
