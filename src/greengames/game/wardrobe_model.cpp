#include "greengames/game/wardrobe_model.hpp"

#include <glm/matrix.hpp>

#include <cmath>

#include "greengames/game/wardrobe.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"

namespace gg::game {
namespace {

/// The nodes that further models can follow, and where each is at rest.
using Leaders = std::map<std::string, std::pair<int, mat4>>;

void join(Model& model, Model more, const Leaders& leaders) {
  const auto shift = [](int& index, const auto& before) {
    if (index != none) index += static_cast<int>(before.size());
  };
  const std::vector<mat4> rest = world_pose(more);
  for (std::size_t index = 0; index < rest.size(); ++index) {
    Node& node = more.nodes[index];
    shift(node.parent, model.nodes);
    shift(node.mesh, model.meshes);
    shift(node.skin, model.skins);
    const auto leader = leaders.find(node.name);
    if (leader == leaders.end()) continue;
    // Each file was fitted alone, so the two may differ in scale.
    const auto& [leading, leader_rest] = leader->second;
    node.parent = leading;
    node.local = std::isnormal(glm::determinant(leader_rest)) ? to_transform(glm::inverse(leader_rest) * rest[index])
                                                              : Transform();
    node.name.clear();
  }
  for (Skin& skin : more.skins) {
    for (int& joint : skin.joints) shift(joint, model.nodes);
  }
  for (Primitive* primitive : all_primitives(more)) shift(primitive->material, model.materials);
  for (Material& material : more.materials) {
    for (Texture& texture : material.textures) shift(texture.image, model.images);
  }
  const auto append_to = [](auto& list, auto& items) { std::ranges::move(items, std::back_inserter(list)); };
  append_to(model.nodes, more.nodes);
  append_to(model.meshes, more.meshes);
  append_to(model.skins, more.skins);
  append_to(model.materials, more.materials);
  append_to(model.images, more.images);
}

}  // namespace

Model read_model(const Game& game, const ModelAsset& asset, const Host& host) {
  Diagnostics already_validated;
  return gltf::read_without_draco(game.bytes(asset.path), {.file = asset.path}, already_validated, host);
}

Model with_wardrobe(const Game& game, const ModelAsset& asset, const Host& host) {
  Model model = read_model(game, asset, host);
  if (!asset.wardrobe) return model;
  const std::vector<mat4> rest = world_pose(model);
  Leaders leaders;
  for (int node = 0; node < std::ssize(rest); ++node) {
    if (!model.nodes[node].name.empty()) leaders.try_emplace(model.nodes[node].name, node, rest[node]);
  }
  for (const std::string& id : asset.wardrobe->models) join(model, read_model(game, game.models.at(id), host), leaders);
  return model;
}

}  // namespace gg::game
