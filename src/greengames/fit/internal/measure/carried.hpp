#pragma once

#include <vector>

#include "greengames/model/model.hpp"

namespace gg::fit {

/// For each node, the box, in its own space, of the vertices that it moves directly: those of its mesh, and those
/// weighted to it. A skinned vertex is a blend of such points, so it moves no farther than they do.
[[nodiscard]] std::vector<Box> carried_boxes(const Model& model);

[[nodiscard]] std::array<vec3, 8> corners_of(const Box& box);

}  // namespace gg::fit
