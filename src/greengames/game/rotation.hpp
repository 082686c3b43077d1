#pragma once

#include "greengames/model/math.hpp"

/// Angles, with the same result on every machine.
namespace gg::game {

/// An angle as a float. One so large that a float would turn in jerks loses its whole turns.
[[nodiscard]] float within_turns(double degrees);

/// Degrees about Z, then X, then Y.
[[nodiscard]] quat to_orientation(vec3 degrees);

/// The inverse: X is within a quarter turn of zero, and the others within half a turn.
[[nodiscard]] vec3 to_degrees(quat orientation);

/// `facing`, in radians about Y, turned the short way by at most `most` towards a direction along X and Z.
[[nodiscard]] float turned_towards(float facing, vec2 direction, float most);

}  // namespace gg::game
