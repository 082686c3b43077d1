// KHR_node_visibility hides a node and all below it, and so does a scale of zero, which every engine plays. A node
// whose scale has keys of its own is hidden through a new parent.

#include <ranges>

#include "greengames/core/text.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {
namespace {

/// By node, whether it has below it some but not all of a skin's joints and meshes. Its scale would then deform the
/// skin, or fail to hide it.
std::vector<bool> splits_a_skin(const GltfFile& document, const Model& model, std::span<const int> order) {
  std::vector<bool> splits(model.nodes.size());
  for (int skin = 0; skin < std::ssize(model.skins); ++skin) {
    document.spend(model.nodes.size() * sizeof(std::size_t));
    std::vector<std::size_t> below(model.nodes.size());
    std::size_t all = model.skins[skin].joints.size();
    for (const int joint : model.skins[skin].joints) ++below[joint];
    for (const int node : order) {
      if (model.nodes[node].skin == skin) ++below[node], ++all;
    }
    for (const int node : std::views::reverse(order)) {
      if (below[node] > 0 && below[node] < all) splits[node] = true;
      if (model.nodes[node].parent != none) below[model.nodes[node].parent] += below[node];
    }
  }
  return splits;
}

}  // namespace

void apply_visibility(const GltfFile& document, const DrawnScene& scene, Model& model, std::span<ReadClip> clips,
                      Losses& losses) {
  std::map<int, int> switch_of;  // From a node to the one whose scale hides it.
  for (const int node : scene.hidden_at_rest) switch_of[node] = node;
  for (const ReadClip& read : clips) {
    for (const Track& track : read.visibility) switch_of[track.node] = track.node;
  }
  if (switch_of.empty()) return;

  const std::vector<int> order = parents_first(model);
  const std::vector<bool> fixed = splits_a_skin(document, model, order);
  std::vector<bool> gone(fixed.size()), scaled(fixed.size());
  for (const int node : scene.hidden_at_rest) gone[node] = fixed[node];
  for (const int node : order) {
    Node& hidden = model.nodes[node];
    if (hidden.parent != none && gone[hidden.parent]) gone[node] = true;
    if (gone[node]) hidden.mesh = hidden.light = none;
  }
  const std::size_t lost = std::erase_if(switch_of, [&](const auto& entry) { return fixed[entry.first]; });
  if (lost > 0) losses.push_back("the visibility keys of " + counted(lost, "node") + " with only a part of a skin");

  for (const ReadClip& read : clips) {
    for (const Track& track : read.clip.tracks)
      scaled[track.node] = scaled[track.node] || track.property == Property::scale;
  }
  for (auto& [node, by] : switch_of) {
    if (!scaled[node]) continue;
    by = static_cast<int>(model.nodes.size());
    model.nodes.push_back({.name = model.nodes[node].name + "_visibility", .parent = model.nodes[node].parent});
    model.nodes[node].parent = by;
  }
  for (ReadClip& read : clips) {
    for (Track& track : read.visibility) {
      if (!switch_of.contains(track.node)) continue;
      track.node = switch_of[track.node];
      for (vec4& value : track.values) value *= vec4(model.nodes[track.node].local.scale, 0);
      read.clip.tracks.push_back(std::move(track));
    }
  }
  for (const int node : scene.hidden_at_rest) {
    if (switch_of.contains(node)) model.nodes[switch_of[node]].local.scale = vec3(0);
  }
}

}  // namespace gg::gltf
