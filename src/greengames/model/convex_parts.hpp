#pragma once

#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg {

struct PartLimits {
  std::size_t parts = 0;
  std::size_t points = 0;  ///< Of each; at least 9.
  float tolerance = 0;     ///< A hollow may be filled as far as this from the surface.
};

/// Convex hulls, each as its points, that cover a surface and leave its openings free, as far as `most` allows.
/// `corners` has three for each triangle. The surface need not be closed.
[[nodiscard]] std::vector<std::vector<vec3>> convex_parts(std::span<const vec3> corners, const PartLimits& most);

}  // namespace gg
