#include "greengames/fit/internal/step.hpp"

#include <algorithm>

#include "greengames/model/skinning.hpp"

namespace gg::fit {

std::size_t count_primitives(const Model& model) {
  std::size_t count = 0;
  for (const Mesh& mesh : model.meshes) count += mesh.primitives.size();
  return count;
}

std::size_t count_joints(const Model& model) {
  std::size_t most = 0;
  for (const Skin& skin : model.skins) most = std::max(most, skin.joints.size());
  return most;
}

std::vector<bool> nodes_moving_vertices(const Model& model) {
  std::vector<bool> moving(model.nodes.size());
  for (std::size_t index = 0; index < moving.size(); ++index) {
    const Node& node = model.nodes[index];
    if (node.mesh != none && node.skin == none) moving[index] = true;
    if (node.skin == none) continue;
    const std::vector<int>& joints = model.skins[node.skin].joints;
    for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
      for (const int joint : weighted_joints(primitive)) moving[joints[joint]] = true;
    }
  }
  return moving;
}

void unshare_meshes(Model& model, bool (*chosen)(const Node&)) {
  std::vector<int> users = count_users(model);
  for (Node& node : model.nodes) {
    if (node.mesh == none || users[node.mesh] == 1 || !chosen(node)) continue;
    --users[node.mesh];
    model.meshes.push_back(model.meshes[node.mesh]);
    node.mesh = static_cast<int>(model.meshes.size()) - 1;
  }
}

}  // namespace gg::fit
