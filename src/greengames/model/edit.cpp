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

bool mirrors(const mat4& matrix) { return glm::determinant(glm::dmat3(mat3(matrix))) < 0; }

bool have_same_names(const Primitive& a, const Primitive& b) {
  return std::ranges::equal(a.named_attributes, b.named_attributes, {}, &NamedAttribute::name, &NamedAttribute::name);
}

/// The attributes that a side cannot simply go without. `primitive` has `count` vertices so far.
void append_special_attributes(Primitive& primitive, std::size_t count, const Primitive& more) {
  if (count == 0) {
    primitive.morphs.resize(more.morphs.size());
    primitive.named_attributes = more.named_attributes;
    for (NamedAttribute& named : primitive.named_attributes) named.values.clear();
    primitive.variant_materials = more.variant_materials;
  }
  const auto join = [&]<class Value>(std::vector<Value>& values, const std::vector<Value>& added) {
    append_attribute(values, count, added, more.positions.size(), Value(0));
  };
  if (primitive.tangents.size() == count && !more.tangents.empty()) {
    primitive.tangents.append_range(more.tangents);
  } else {
    primitive.tangents.clear();
  }
  if (primitive.morphs.size() != more.morphs.size()) primitive.morphs.clear();
  for (std::size_t i = 0; i < primitive.morphs.size(); ++i) {
    join(primitive.morphs[i].positions, more.morphs[i].positions);
    join(primitive.morphs[i].normals, more.morphs[i].normals);
    join(primitive.morphs[i].tangents, more.morphs[i].tangents);
    if (primitive.tangents.empty()) primitive.morphs[i].tangents.clear();
  }
  std::vector<FurtherInfluences>& further = primitive.further_influences;
  further.resize(std::max(further.size(), more.further_influences.size()));
  const FurtherInfluences absent;
  for (std::size_t i = 0; i < further.size(); ++i) {
    const FurtherInfluences& added = i < more.further_influences.size() ? more.further_influences[i] : absent;
    join(further[i].joints, added.joints);
    join(further[i].weights, added.weights);
  }
  if (!have_same_names(primitive, more)) primitive.named_attributes.clear();
  for (std::size_t i = 0; i < primitive.named_attributes.size(); ++i) {
    join(primitive.named_attributes[i].values, more.named_attributes[i].values);
  }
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

void transform_vertices(Primitive& primitive, const mat4& matrix) {
  if (matrix == mat4(1)) return;
  const mat3 linear(matrix), for_normals = normal_matrix(matrix);
  // A morph adds to a unit vector, so its part shrinks by as much as that vector's does to stay a unit.
  const auto move_along = [](std::vector<vec3>& added, const auto& units, const mat3& by) {
    for (std::size_t v = 0; v < added.size() && v < units.size(); ++v) {
      const float length = glm::length(by * vec3(units[v]));
      if (length > 0) added[v] = by * added[v] / length;
    }
  };
  for (Morph& morph : primitive.morphs) {
    for (vec3& added : morph.positions) added = linear * added;
    move_along(morph.normals, primitive.normals, for_normals);
    move_along(morph.tangents, primitive.tangents, linear);
  }
  for (vec3& position : primitive.positions) position = transform_point(matrix, position);
  for (vec3& normal : primitive.normals) normal = normalize_or(for_normals * normal, normal);
  const float handedness = mirrors(matrix) ? -1 : 1;
  for (vec4& tangent : primitive.tangents)
    tangent = {normalize_or(linear * vec3(tangent), tangent), tangent.w * handedness};
}

void transform_primitive(Primitive& primitive, const mat4& matrix) {
  transform_vertices(primitive, matrix);
  if (mirrors(matrix)) flip_triangles(primitive);
}

void transform_mesh(Mesh& mesh, const mat4& matrix) {
  for_each_shape(mesh, [&](Primitive& primitive) { transform_vertices(primitive, matrix); });
  if (mirrors(matrix)) std::ranges::for_each(mesh.primitives, flip_triangles);
}

bool can_append(const Primitive& primitive, const Primitive& more) {
  return primitive.tangents.empty() == more.tangents.empty() && primitive.morphs.size() == more.morphs.size() &&
         have_same_names(primitive, more) && primitive.variant_materials == more.variant_materials;
}

void append_primitive(Primitive& primitive, const Primitive& more) {
  const std::size_t count = primitive.positions.size(), added = more.positions.size();
  if (added == 0) return;
  for (const std::uint32_t index : more.indices) primitive.indices.push_back(static_cast<std::uint32_t>(count + index));
  primitive.positions.append_range(more.positions);
  primitive.normals.append_range(more.normals);
  primitive.joints.append_range(more.joints);
  primitive.weights.append_range(more.weights);
  append_special_attributes(primitive, count, more);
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
  const auto renumber = [&](auto& tracks) {
    for (auto& track : tracks) track.node = renumbered[track.node];
    std::erase_if(tracks, [](const auto& track) { return track.node == none; });
  };
  for (Clip& clip : model.clips) renumber(clip.tracks), renumber(clip.morph_tracks);
}

void add_root(Model& model) {
  const auto root = static_cast<int>(model.nodes.size());
  std::vector<int> order{root};
  for (Node& node : model.nodes) {
    if (node.parent == none) node.parent = root;
    order.push_back(static_cast<int>(order.size()) - 1);
  }
  model.nodes.emplace_back();
  select_nodes(model, order);
}

void drop_empty_meshes(Model& model) {
  for (Mesh& mesh : model.meshes) {
    for (std::vector<Primitive>* list : {&mesh.primitives, &mesh.lines, &mesh.points}) {
      std::erase_if(*list, [](const Primitive& primitive) { return primitive.indices.empty(); });
    }
  }
  const auto is_empty = [](const Mesh& mesh) {
    return mesh.primitives.empty() && mesh.lines.empty() && mesh.points.empty();
  };
  for (Node& node : model.nodes) {
    if (node.mesh == none || is_empty(model.meshes[node.mesh])) node.mesh = node.skin = none;
  }
  for (Clip& clip : model.clips) {
    std::erase_if(clip.morph_tracks, [&](const MorphTrack& track) {
      const int mesh = model.nodes[track.node].mesh;
      return mesh == none || model.meshes[mesh].morph_targets.empty();
    });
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
      for_each_shape(mesh, [&](Primitive& primitive) { for_each_material(primitive, visit); });
    }
  });
  keep_referenced(model.images, [&](const auto& visit) {
    for (Material& material : model.materials)
      for_each_texture(material, [&](Texture& texture) { visit(texture.image); });
  });
  keep_referenced(model.cameras, [&](const auto& visit) {
    for (Node& node : model.nodes) visit(node.camera);
  });
  keep_referenced(model.lights, [&](const auto& visit) {
    for (Node& node : model.nodes) visit(node.light);
  });
}

}  // namespace gg
