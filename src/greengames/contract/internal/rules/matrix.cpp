#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {
namespace {

constexpr double norm_tolerance = 5e-5;

double one_norm(const glm::dmat4& matrix) {
  double norm = 0;
  for (int column = 0; column < 4; ++column) norm = std::max(norm, glm::dot(glm::abs(matrix[column]), glm::dvec4(1)));
  return norm;
}

/// Shoemake's conversion. The result is a unit quaternion only where `m` is a rotation.
quat to_rotation(const glm::dmat3& m) {
  const glm::dvec3 skew(m[1][2] - m[2][1], m[2][0] - m[0][2], m[0][1] - m[1][0]);
  const double trace = m[0][0] + m[1][1] + m[2][2];
  if (trace > 0) {
    const double twice_w = std::sqrt(1 + trace);
    return glm::dquat(twice_w / 2, skew / (2 * twice_w));
  }
  int axis = m[1][1] > m[0][0] ? 1 : 0;
  if (m[2][2] > m[axis][axis]) axis = 2;
  const double twice_part = std::sqrt(1 + 2 * m[axis][axis] - trace);
  glm::dvec3 vector = (m[axis] + glm::transpose(m)[axis]) / (2 * twice_part);
  vector[axis] = twice_part / 2;
  return glm::dquat(skew[axis] / (2 * twice_part), vector);
}

}  // namespace

bool passes_as_transform(const mat4& matrix) {
  const glm::dmat3 linear{mat3(matrix)};
  const double determinant = glm::determinant(linear);
  if (glm::transpose(matrix)[3] != vec4(0, 0, 0, 1) || determinant == 0) return false;

  // Each step is stored as floats, since at large scales their rounding decides the outcome.
  const glm::dvec3 scale(std::copysign(glm::length(linear[0]), determinant), glm::length(linear[1]),
                         glm::length(linear[2]));
  const mat3 axes(linear[0] / scale.x, linear[1] / scale.y, linear[2] / scale.z);
  const mat3 rotation = glm::mat3_cast(glm::dquat(to_rotation(axes)));
  mat4 rebuilt = matrix;
  for (int i = 0; i < 3; ++i) rebuilt[i] = vec4(rotation[i] * static_cast<float>(scale[i]), 0);
  return std::abs(one_norm(rebuilt) - one_norm(matrix)) < norm_tolerance;
}

}  // namespace gg::contract
