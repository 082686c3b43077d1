#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

/// A model's surface as the three corners of each triangle.
namespace gg {

/// Of what one node draws, given every node's world matrix.
[[nodiscard]] std::vector<vec3> posed_corners(const Model& model, int node, std::span<const mat4> world);

/// Of all that is drawn at rest.
[[nodiscard]] std::vector<vec3> rest_corners(const Model& model);

}  // namespace gg
