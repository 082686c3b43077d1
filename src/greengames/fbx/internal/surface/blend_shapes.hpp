#pragma once

#include "greengames/fbx/internal/surface/geometry.hpp"

namespace gg::fbx {

/// Moves the points and normals by each blend shape of the geometry `object`, at the weight that it was saved with.
void apply_blend_shapes(const ObjectGraph& document, int object, Geometry& geometry);

}  // namespace gg::fbx
