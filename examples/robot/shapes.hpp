#pragma once

#include <vector>

#include "robot.hpp"

/// Painted shapes around the origin.
namespace gg::robot {

[[nodiscard]] Primitive rounded_box(vec3 size, float radius, Paint paint);

/// A surface turned about Y. `outline` is (radius, height) pairs from the bottom up.
[[nodiscard]] Primitive lathe(const std::vector<vec2>& outline, Paint paint);

[[nodiscard]] Primitive ball(float radius, Paint paint);

/// A cylinder along Y with bevelled edges.
[[nodiscard]] Primitive drum(float radius, float height, Paint paint);

}  // namespace gg::robot
