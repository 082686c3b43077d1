#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg {

/// Told of each few thousand steps of work, so that a reader can throw rather than labour over a tangled polygon.
using Spend = std::function<void(std::size_t steps)>;

/// A polygon's normal, as long as twice its area.
[[nodiscard]] glm::dvec3 area_vector(std::span<const glm::dvec3> polygon);

/// Appends the corners, numbered from `first`, of the triangles that cover a polygon, wound as it is. It may be
/// concave, bent, or have holes that are joined to its outline. Points and lines give none. Its points are finite.
void triangulate(std::span<const glm::dvec3> polygon, std::uint32_t first, std::vector<std::uint32_t>& corners,
                 const Spend& spend);

}  // namespace gg
