#pragma once

#include "greengames/fo3d/bundle.hpp"

namespace gg::fo3d_bake {

/// The convex hull of each mesh of a cut file, at rest. One that is flat, or has more faces than `fo3d::most_planes`,
/// gets no planes.
[[nodiscard]] fo3d::CutShapes make_shapes(const Model& model);

}  // namespace gg::fo3d_bake
