#include <algorithm>
#include <array>

#include "greengames/import/internal/wardrobe.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/index_or_add.hpp"

namespace gg::import {
namespace {

using profile::Limit;

const std::vector<Primitive>& primitives_of(const Model& model, int node) {
  return model.meshes[model.nodes[node].mesh].primitives;
}

/// Whether an atlas can hold the nodes' images as they are, with room to spare.
bool share_an_atlas(const Model& whole, std::span<const int> nodes, const std::set<int>& images, std::uint64_t side) {
  std::uint64_t pixels = 0;
  for (const int image : images) {
    const std::optional<media::ImageInfo> info = media::probe_image(whole.images[image].bytes);
    pixels += info ? std::uint64_t{1} * info->width * info->height : 0;
  }
  constexpr float tiling_from = 0.51F;  // From the middle of an image.
  const auto tiles = [](vec2 uv) { return std::max(std::abs(uv.x - 0.5F), std::abs(uv.y - 0.5F)) > tiling_from; };
  return pixels <= side * side && std::ranges::all_of(nodes, [&](int node) {
           return std::ranges::all_of(primitives_of(whole, node), [&](const Primitive& primitive) {
             return primitive.uvs.size() == 1 && std::ranges::none_of(primitive.uvs.front(), tiles);
           });
         });
}

/// Whether fitting would have to give nothing up.
bool fit_together(const Model& whole, std::span<const int> nodes, const profile::Profile& profile) {
  std::set<int> images;
  std::uint64_t bytes = 0;
  for (const int node : nodes) bytes += added_bytes(whole, node, images);
  if (bytes > profile[Limit::bytes]) return false;
  Model model = extract(whole, nodes, Content::shapes);
  profile::Amounts used = fit::usage_of(model);
  if (used[Limit::images] > profile[Limit::images] && share_an_atlas(whole, nodes, images, profile[Limit::image_side]))
    used[Limit::images] = used[Limit::materials] = 1;
  used[Limit::nodes] += used[Limit::primitives];  // Writing may give each mesh a node of its own.
  if (used[Limit::skins] > profile[Limit::skins] || used[Limit::joints] > profile[Limit::joints])
    used[Limit::skins] = fit::count_fitted_skins(std::move(model), profile[Limit::joints]);
  return std::ranges::all_of(
      std::array{Limit::triangles, Limit::nodes, Limit::primitives, Limit::materials, Limit::images, Limit::skins},
      [&](Limit limit) { return used[limit] <= profile[limit]; });
}

}  // namespace

std::uint64_t added_bytes(const Model& whole, int node, std::set<int>& seen) {
  constexpr std::uint64_t vertex_bytes = 32, index_bytes = 2;
  std::uint64_t bytes = 0;
  for (const Primitive& primitive : primitives_of(whole, node)) {
    bytes += primitive.positions.size() * vertex_bytes + primitive.indices.size() * index_bytes;
    if (primitive.material == none) continue;
    for (const Texture& texture : whole.materials[primitive.material].textures) {
      if (texture.image != none && seen.insert(texture.image).second) bytes += whole.images[texture.image].bytes.size();
    }
  }
  return bytes;
}

std::vector<bool> nodes_behind(const Model& whole, std::span<const int> drawn) {
  std::vector<bool> needed(whole.nodes.size());
  for (const int node : drawn) {
    needed[node] = true;
    if (whole.nodes[node].skin == none) continue;
    for (const int joint : whole.skins[whole.nodes[node].skin].joints) needed[joint] = true;
  }
  return Tree(whole.nodes).with_ancestors(std::move(needed));
}

Model extract(const Model& whole, std::span<const int> drawn, Content content, std::vector<bool> wanted) {
  wanted.resize(whole.nodes.size());
  wanted = Tree(whole.nodes).with_ancestors(std::move(wanted));
  const std::vector<bool> needed = nodes_behind(whole, drawn);
  Model model;
  std::vector<int> numbers(whole.nodes.size(), none), skins, materials, images;
  for (std::size_t node = 0; node < numbers.size(); ++node) {
    if (!needed[node] && !wanted[node]) continue;
    const Node& source = whole.nodes[node];
    numbers[node] = static_cast<int>(model.nodes.size());
    model.nodes.push_back({source.name, source.parent == none ? none : numbers[source.parent], source.local});
  }
  for (const int node : drawn) {
    model.nodes[numbers[node]].mesh = static_cast<int>(model.meshes.size());
    if (whole.nodes[node].skin != none) model.nodes[numbers[node]].skin = index_or_add(skins, whole.nodes[node].skin);
    for (Primitive& primitive : model.meshes.emplace_back(whole.meshes[whole.nodes[node].mesh]).primitives) {
      if (primitive.material != none) primitive.material = index_or_add(materials, primitive.material);
    }
  }
  for (const int skin : skins) {
    for (int& joint : model.skins.emplace_back(whole.skins[skin]).joints) joint = numbers[joint];
  }
  for (const int material : materials) {
    for_each_texture(model.materials.emplace_back(whole.materials[material]), [&](Texture& texture) {
      if (texture.image != none) texture.image = index_or_add(images, texture.image);
    });
  }
  for (const int image : images) model.images.push_back(content != Content::shapes ? whole.images[image] : Image());
  if (content != Content::all) return model;
  model.clips = whole.clips;
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) track.node = numbers[track.node];
    std::erase_if(clip.tracks, [](const Track& track) { return track.node == none; });
  }
  return model;
}

std::vector<std::vector<int>> share_out(const Model& whole, std::vector<int> part_nodes,
                                        const profile::Profile& profile) {
  // Parts with one texture stay together, so that it is stored once.
  std::ranges::stable_sort(part_nodes, {}, [&](int node) {
    const int material = primitives_of(whole, node).front().material;
    return material == none ? none : whole.materials[material].texture(TextureSlot::base_color).image;
  });
  std::vector<std::vector<int>> shares;
  for (const int node : part_nodes) {
    if (!shares.empty()) {
      shares.back().push_back(node);
      if (fit_together(whole, shares.back(), profile)) continue;
      shares.back().pop_back();
    }
    shares.push_back({node});
  }
  return shares;
}

}  // namespace gg::import
