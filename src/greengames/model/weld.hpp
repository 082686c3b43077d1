#pragma once

#include "greengames/model/model.hpp"

namespace gg {

/// For each vertex, the first vertex at the same position.
[[nodiscard]] std::vector<std::uint32_t> first_at_position(const std::vector<vec3>& positions);

/// Makes the indices, which are in range, name one of each set of vertices that are equal in every attribute.
/// The others are left unused.
void share_equal_vertices(Primitive& primitive);

/// The same, then drops the triangles that name a vertex twice, and the unused vertices.
void weld(Primitive& primitive);

}  // namespace gg
