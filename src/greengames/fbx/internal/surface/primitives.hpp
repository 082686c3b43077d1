#pragma once

#include "greengames/fbx/internal/surface/geometry.hpp"
#include "greengames/fbx/internal/surface/textures.hpp"
#include "greengames/model/influences.hpp"

namespace gg::fbx {

/// The triangles of the listed polygons, in the file's units, with a UV set for each of `uv_sets` (or the geometry's
/// first where that is empty). `influences` is by point, or empty. Corners that are alike share a vertex.
[[nodiscard]] Primitive make_primitive(const ObjectGraph& document, const Geometry& geometry,
                                       std::span<const std::uint32_t> polygons, std::span<const UvSource> uv_sets,
                                       std::span<const Influences> influences);

}  // namespace gg::fbx
