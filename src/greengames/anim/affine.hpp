#pragma once

#include <array>

#include "greengames/model/math.hpp"

namespace gg::anim {

/// The upper three rows of a 4x4 matrix. An array of these uploads to a shader as `vec4[3 * n]` or `mat3x4[n]`.
struct Affine {
  std::array<vec4, 3> rows{vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)};

  Affine() = default;
  explicit Affine(const mat4& matrix) {
    for (int r = 0; r < 3; ++r) rows[r] = {matrix[0][r], matrix[1][r], matrix[2][r], matrix[3][r]};
  }

  [[nodiscard]] mat4 matrix() const { return glm::transpose(mat4(rows[0], rows[1], rows[2], vec4(0, 0, 0, 1))); }
  [[nodiscard]] vec3 translation() const { return {rows[0].w, rows[1].w, rows[2].w}; }
  [[nodiscard]] Affine operator*(const Affine& right) const {
    Affine product;
    for (int r = 0; r < 3; ++r) {
      const vec4 row = rows[r];
      product.rows[r] = row.x * right.rows[0] + row.y * right.rows[1] + row.z * right.rows[2] + vec4(0, 0, 0, row.w);
    }
    return product;
  }
  bool operator==(const Affine&) const = default;
};

}  // namespace gg::anim
