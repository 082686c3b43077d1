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

}  // namespace gg::fit
