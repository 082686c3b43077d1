#include "greengames/fit/internal/step.hpp"

#include <algorithm>

namespace gg::fit {

std::size_t count_primitives(const Model& model) {
  std::size_t count = 0;
  for (const Mesh& mesh : model.meshes) for_each_shape(mesh, [&](const Primitive&) { ++count; });
  return count;
}

std::size_t count_joints(const Model& model) {
  std::size_t most = 0;
  for (const Skin& skin : model.skins) most = std::max(most, skin.joints.size());
  return most;
}

void unshare_meshes(Model& model, const std::function<bool(const Node&)>& chosen) {
  std::vector<int> users = count_users(model);
  for (Node& node : model.nodes) {
    if (node.mesh == none || users[node.mesh] == 1 || !chosen(node)) continue;
    --users[node.mesh];
    model.meshes.push_back(model.meshes[node.mesh]);
    node.mesh = static_cast<int>(model.meshes.size()) - 1;
  }
}

float stretch_of(const mat4& matrix) {
  return std::max({glm::length(vec3(matrix[0])), glm::length(vec3(matrix[1])), glm::length(vec3(matrix[2]))});
}

std::vector<int> motion_groups(const Model& model) {
  const std::vector<bool> animated = animated_nodes(model);
  std::vector<int> groups;
  groups.reserve(model.nodes.size());
  int count = 1;
  for (const Node& node : model.nodes)
    groups.push_back(animated[groups.size()] ? ++count : node.parent == none ? 0 : groups[node.parent]);
  for (std::size_t node = 0; node < groups.size(); ++node) {
    if (model.nodes[node].skin != none) groups[node] = 1;
  }
  return groups;
}

double area_of(std::span<const std::uint32_t> indices, std::span<const vec3> positions) {
  double area = 0;
  for (; !indices.empty(); indices = indices.subspan(3))
    area += glm::length(glm::cross(positions[indices[1]] - positions[indices[0]],
                                   positions[indices[2]] - positions[indices[0]])) /
            2;
  return area;
}

int name_default_material(Model& model) {
  const int number = static_cast<int>(model.materials.size());
  for (Primitive* primitive : all_primitives(model)) {
    if (primitive->material == none) primitive->material = number;
  }
  model.materials.push_back({.metallic = 1});
  return number;
}

}  // namespace gg::fit
