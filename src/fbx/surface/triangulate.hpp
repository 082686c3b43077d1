#pragma once

#include "greengames/fbx/surface/geometry.hpp"

namespace gg::fbx {

/// A polygon's normal, as long as twice its area.
[[nodiscard]] dvec3 area_vector(const Geometry& geometry, std::size_t polygon);

/// Appends the corners of the triangles that cover a polygon, wound as it is. It may be concave, bent, or have holes
/// that are joined to its outline. Points and lines give none.
void triangulate(const Document& document, const Geometry& geometry, std::size_t polygon,
                 std::vector<std::uint32_t>& corners);

}  // namespace gg::fbx
