#include "greengames/model/corners.hpp"

#include "greengames/model/pose.hpp"

namespace gg {

std::vector<vec3> posed_corners(const Model& model, int node, std::span<const mat4> world) {
  std::vector<vec3> corners;
  if (model.nodes[node].mesh == none) return corners;
  for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
    const std::vector<vec3> positions = posed_positions(model, node, primitive, world);
    for (const std::uint32_t index : primitive.indices) corners.push_back(positions[index]);
  }
  return corners;
}

std::vector<vec3> rest_corners(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  std::vector<vec3> corners;
  for (int node = 0; node < std::ssize(model.nodes); ++node) corners.append_range(posed_corners(model, node, world));
  return corners;
}

}  // namespace gg
