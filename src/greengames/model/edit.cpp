#include "greengames/model/edit.hpp"

#include <algorithm>
#include <utility>

namespace gg {
namespace {

/// Keeps the items that `for_each_reference` reaches, in their order, and renumbers those references.
template <class Item>
void keep_referenced(std::vector<Item>& items, const auto& for_each_reference) {
  std::vector<int> renumbered(items.size(), none);
  for_each_reference([&](int& index) {
    if (index != none) renumbered[index] = 0;
  });
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (renumbered[i] == none) continue;
    renumbered[i] = static_cast<int>(kept.size());
    kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
  for_each_reference([&](int& index) {
    if (index != none) index = renumbered[index];
  });
}

template <class Value>
void append_attribute(std::vector<Value>& values, std::size_t count, const std::vector<Value>& more,
                      std::size_t more_count, Value filler) {
  if (values.empty() && more.empty()) return;
  values.resize(count, filler);
  values.append_range(more);
  values.resize(count + more_count, filler);
}

}  // namespace

std::vector<Primitive*> all_primitives(Model& model) {
  std::vector<Primitive*> all;
  for (Mesh& mesh : model.meshes) {
    for (Primitive& primitive : mesh.primitives) all.push_back(&primitive);
  }
  return all;
}

void gather_vertices(Primitive& primitive, std::span<const std::uint32_t> sources) {
  for_each_attribute(primitive, [&]<class Values>(Values& values) {
    Values gathered(sources.size());
    for (std::size_t i = 0; i < sources.size(); ++i) gathered[i] = values[sources[i]];
    values = std::move(gathered);
  });
}

void drop_unused_vertices(Primitive& primitive) {
  constexpr std::uint32_t unseen = ~0U;
  std::vector<std::uint32_t> renumbered(primitive.positions.size(), unseen), sources;
  sources.reserve(std::min(renumbered.size(), primitive.indices.size()));
  for (std::uint32_t& index : primitive.indices) {
    if (renumbered[index] == unseen) {
      renumbered[index] = static_cast<std::uint32_t>(sources.size());
      sources.push_back(index);
    }
    index = renumbered[index];
  }
  if (sources.size() < renumbered.size() || !std::ranges::is_sorted(sources)) gather_vertices(primitive, sources);
}

void flip_triangles(Primitive& primitive) {
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    std::swap(primitive.indices[i + 1], primitive.indices[i + 2]);
  }
}

void transform_primitive(Primitive& primitive, const mat4& matrix) {
  if (matrix == mat4(1)) return;
  for (vec3& position : primitive.positions) position = transform_point(matrix, position);
  const mat3 for_normals = normal_matrix(matrix);
  for (vec3& normal : primitive.normals) normal = normalize_or(for_normals * normal, normal);
  if (glm::determinant(glm::dmat3(mat3(matrix))) < 0) flip_triangles(primitive);
}

void append_primitive(Primitive& primitive, const Primitive& more) {
  const std::size_t count = primitive.positions.size(), added = more.positions.size();
  for (const std::uint32_t index : more.indices) primitive.indices.push_back(static_cast<std::uint32_t>(count + index));
  primitive.positions.append_range(more.positions);
  primitive.normals.append_range(more.normals);
  primitive.joints.append_range(more.joints);
  primitive.weights.append_range(more.weights);
  append_attribute(primitive.colors, count, more.colors, added, vec4(1));
  primitive.uvs.resize(std::max(primitive.uvs.size(), more.uvs.size()));
  const std::vector<vec2> absent;
  for (std::size_t set = 0; set < primitive.uvs.size(); ++set) {
    append_attribute(primitive.uvs[set], count, set < more.uvs.size() ? more.uvs[set] : absent, added, vec2(0));
  }
}

void select_nodes(Model& model, std::span<const int> order) {
  std::vector<int> renumbered(model.nodes.size(), none);
  std::vector<Node> nodes;
  nodes.reserve(order.size());
  for (const int old : order) {
    renumbered[old] = static_cast<int>(nodes.size());
    nodes.push_back(std::move(model.nodes[old]));
  }
  model.nodes = std::move(nodes);
  for (Node& node : model.nodes) {
    if (node.parent != none) node.parent = renumbered[node.parent];
  }
  for (Skin& skin : model.skins) {
    for (int& joint : skin.joints) joint = renumbered[joint];
  }
  for (Clip& clip : model.clips) {
    for (Track& track : clip.tracks) track.node = renumbered[track.node];
    std::erase_if(clip.tracks, [](const Track& track) { return track.node == none; });
  }
}

void drop_empty_meshes(Model& model) {
  for (Mesh& mesh : model.meshes) {
    std::erase_if(mesh.primitives, [](const Primitive& primitive) { return primitive.indices.empty(); });
  }
  for (Node& node : model.nodes) {
    if (node.mesh == none || model.meshes[node.mesh].primitives.empty()) node.mesh = node.skin = none;
  }
  keep_referenced(model.meshes, [&](const auto& visit) {
    for (Node& node : model.nodes) visit(node.mesh);
  });
  keep_referenced(model.skins, [&](const auto& visit) {
    for (Node& node : model.nodes) visit(node.skin);
  });
}

void drop_unused(Model& model) {
  drop_empty_meshes(model);
  keep_referenced(model.materials, [&](const auto& visit) {
    for (Mesh& mesh : model.meshes) {
      for (Primitive& primitive : mesh.primitives) visit(primitive.material);
    }
  });
  keep_referenced(model.images, [&](const auto& visit) {
    for (Material& material : model.materials) {
      for (Texture& texture : material.textures) visit(texture.image);
    }
  });
}

}  // namespace gg
