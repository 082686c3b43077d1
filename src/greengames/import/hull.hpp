#pragma once

#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg::import {

/// From 4 to `most` (at least 9) points whose convex hull follows that of `points`, which are not empty. Its box is
/// theirs. Where the points lie in a plane or on a line, so does the result.
[[nodiscard]] std::vector<vec3> hull_points(std::span<const vec3> points, std::size_t most);

}  // namespace gg::import
