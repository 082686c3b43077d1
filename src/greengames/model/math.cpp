#include "greengames/model/math.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <array>

namespace gg {

mat4 to_matrix(const Transform& transform) {
  const mat3 axes = glm::mat3_cast(transform.rotation);
  return {vec4(axes[0] * transform.scale.x, 0), vec4(axes[1] * transform.scale.y, 0),
          vec4(axes[2] * transform.scale.z, 0), vec4(transform.translation, 1)};
}

Transform to_transform(const mat4& matrix) {
  glm::dmat3 axes{mat3(matrix)};
  glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) {
    scale.x = -scale.x;
    axes[0] = -axes[0];
  }

  // Orthonormalise from the longest axis down, inventing a direction for each axis that has none.
  std::array order{0, 1, 2};
  std::ranges::stable_sort(order, [&](int a, int b) { return std::abs(scale[a]) > std::abs(scale[b]); });
  const auto [first, second, third] = order;
  const glm::dmat3 identity(1);
  axes[first] = scale[first] == 0 ? identity[first] : glm::normalize(axes[first]);
  for (const glm::dvec3 candidate : {axes[second], identity[second], identity[third]}) {
    axes[second] = candidate - axes[first] * glm::dot(candidate, axes[first]);
    if (glm::length(axes[second]) > 1e-6 * glm::length(candidate)) break;
  }
  axes[second] = glm::normalize(axes[second]);
  axes[third] = glm::cross(axes[(third + 1) % 3], axes[(third + 2) % 3]);
  return {vec3(matrix[3]), quat(glm::normalize(glm::quat_cast(axes))), vec3(scale)};
}

bool is_decomposable(const mat4& matrix) {
  const mat4 rebuilt = to_matrix(to_transform(matrix));
  return std::ranges::all_of(std::array{0, 1, 2}, [&](int axis) {
    return glm::distance(vec3(rebuilt[axis]), vec3(matrix[axis])) <= 1e-5F * glm::length(vec3(matrix[axis]));
  });
}

mat3 normal_matrix(const mat3& matrix) {
  const glm::dmat3 m(matrix);
  const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  const double size = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
  if (size == 0) return {1};
  return {cofactors * ((glm::determinant(m) < 0 ? -1 : 1) / size)};
}

vec3 normalize_or(vec3 vector, vec3 fallback) {
  const glm::dvec3 wide(vector);
  const double length = glm::length(wide);
  return length > 0 && std::isfinite(length) ? vec3(wide / length) : fallback;
}

}  // namespace gg
