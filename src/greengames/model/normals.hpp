#pragma once

#include "greengames/model/model.hpp"

namespace gg {

/// Replaces the normals. Faces that meet at less than `crease_degrees` are shaded as one surface, across UV seams
/// too; 0 shades every face flat. Vertices are split where they need several normals.
void make_normals(Primitive& primitive, float crease_degrees);

/// For each vertex, the first vertex at the same position.
[[nodiscard]] std::vector<std::uint32_t> first_at_position(const std::vector<vec3>& positions);

}  // namespace gg
