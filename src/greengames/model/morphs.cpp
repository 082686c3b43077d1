#include "greengames/model/morphs.hpp"

#include <algorithm>

#include "greengames/model/edit.hpp"

namespace gg {
namespace {

/// Keeps the items whose flag is clear. The flags repeat along the list.
template <class Item>
void erase_flagged(std::vector<Item>& items, const std::vector<bool>& flags) {
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!flags[i % flags.size()]) kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
}

void bake_into_shapes(Mesh& mesh, const std::vector<bool>& baked) {
  for_each_shape(mesh, [&](Primitive& primitive) {
    bool changed = false;
    for (std::size_t i = 0; i < primitive.morphs.size(); ++i) {
      if (!baked[i] || mesh.morph_targets[i].weight == 0) continue;
      add_morph(primitive, primitive.morphs[i], mesh.morph_targets[i].weight);
      changed = true;
    }
    erase_flagged(primitive.morphs, baked);
    if (!changed) return;
    for (vec3& normal : primitive.normals) normal = normalize_or(normal, {0, 1, 0});
    for (vec4& tangent : primitive.tangents) tangent = {normalize_or(tangent, {1, 0, 0}), tangent.w};
  });
  erase_flagged(mesh.morph_targets, baked);
}

}  // namespace

void add_morph(Primitive& primitive, const Morph& morph, float weight) {
  for (std::size_t v = 0; v < morph.positions.size(); ++v) primitive.positions[v] += morph.positions[v] * weight;
  for (std::size_t v = 0; v < std::min(morph.normals.size(), primitive.normals.size()); ++v) {
    primitive.normals[v] += morph.normals[v] * weight;
  }
  for (std::size_t v = 0; v < std::min(morph.tangents.size(), primitive.tangents.size()); ++v) {
    primitive.tangents[v] += vec4(morph.tangents[v] * weight, 0);
  }
}

void bake_morph_targets(Model& model, int mesh, const std::vector<bool>& baked) {
  bake_into_shapes(model.meshes[mesh], baked);
  for (Clip& clip : model.clips) {
    for (MorphTrack& track : clip.morph_tracks) {
      if (model.nodes[track.node].mesh == mesh) erase_flagged(track.weights, baked);
    }
    std::erase_if(clip.morph_tracks, [](const MorphTrack& track) { return track.weights.empty(); });
  }
}

void bake_morph_targets(Model& model) {
  for (Mesh& mesh : model.meshes) bake_into_shapes(mesh, std::vector<bool>(mesh.morph_targets.size(), true));
  for (Clip& clip : model.clips) clip.morph_tracks.clear();
}

}  // namespace gg
