#pragma once

#include "greengames/fbx/internal/surface/geometry.hpp"

namespace gg::fbx {

/// A normal for each corner, from the mesh's smoothing groups or soft edges. Empty where `record` has neither.
[[nodiscard]] std::vector<vec3> normals_from_smoothing(const Record& record, const Geometry& geometry);

}  // namespace gg::fbx
