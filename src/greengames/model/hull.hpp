#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg {

/// Corner i has the greater X, Y and Z where bit 0, 1 and 2 of i are set.
[[nodiscard]] inline std::array<vec3, 8> corners_of(const Box& box) {
  std::array<vec3, 8> corners;
  for (int i = 0; i < 8; ++i) corners[i] = glm::mix(box.min, box.max, glm::bvec3(i & 1, i & 2, i & 4));
  return corners;
}

struct ConvexHull {
  /// Each face's outward unit normal and offset: `dot(plane, vec4(point, 1))` is a height above it. None if it is flat.
  std::vector<vec4> planes;
  /// Where faces meet. A flat hull has its outline.
  std::vector<std::pair<vec3, vec3>> edges;
};

/// The hull of finite points, to within `tolerance`, which is above zero: triangles that near to one plane are one
/// face. It is empty where it would have more than `most_faces`.
[[nodiscard]] ConvexHull convex_hull(std::span<const vec3> points, float tolerance, std::size_t most_faces = 8192);

/// From 4 to `most` (at least 9) points whose convex hull follows that of `points`, which are not empty. Its box is
/// theirs. Where the points lie in a plane or on a line, so does the result.
[[nodiscard]] std::vector<vec3> hull_points(std::span<const vec3> points, std::size_t most);

}  // namespace gg
