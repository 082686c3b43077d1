#pragma once

#include <glm/common.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <limits>

namespace gg {

using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

/// Applied as scale, then rotation, then translation.
struct Transform {
  vec3 translation{0};
  quat rotation{1, 0, 0, 0};
  vec3 scale{1};

  bool operator==(const Transform&) const = default;
};

[[nodiscard]] mat4 to_matrix(const Transform& transform);

/// The nearest transform. Shear is lost, a mirror becomes a negative X scale, and zero scales are kept.
[[nodiscard]] Transform to_transform(const mat4& matrix);

/// Whether `to_transform` keeps the matrix, to float precision.
[[nodiscard]] bool is_decomposable(const mat4& matrix);

/// What carries normals through `matrix`, up to their length. Defined for singular matrices too.
[[nodiscard]] mat3 normal_matrix(const mat3& matrix);

[[nodiscard]] inline vec3 transform_point(const mat4& matrix, vec3 point) { return matrix * vec4(point, 1); }

/// `vector` at unit length, or `fallback` where it has no direction.
[[nodiscard]] vec3 normalize_or(vec3 vector, vec3 fallback);

/// Rotations are stored in keys as x, y, z, w.
[[nodiscard]] inline quat to_quat(vec4 key) { return {key.w, key.x, key.y, key.z}; }
[[nodiscard]] inline vec4 to_key(quat rotation) { return {rotation.x, rotation.y, rotation.z, rotation.w}; }

/// An axis-aligned box, which starts out empty.
struct Box {
  vec3 min{std::numeric_limits<float>::infinity()};
  vec3 max{-std::numeric_limits<float>::infinity()};

  void add(vec3 point) {
    min = glm::min(min, point);
    max = glm::max(max, point);
  }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] vec3 size() const { return empty() ? vec3(0) : max - min; }
  [[nodiscard]] vec3 centre() const { return empty() ? vec3(0) : (min + max) * 0.5F; }
  [[nodiscard]] float diagonal() const { return glm::length(size()); }
};

}  // namespace gg
