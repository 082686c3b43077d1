#include <map>

#include "greengames/core/codes.hpp"
#include "greengames/gltf/internal/writer/members.hpp"
#include "greengames/text/json.hpp"

namespace gg::gltf {
namespace {

using std::int16_t, std::uint16_t, std::uint8_t;

/// glTF's numbers for them.
enum class Topology : std::uint8_t { points = 0, lines = 1, triangles = 4 };

void write_influence_set(std::size_t set, std::span<const glm::u16vec4> joints, std::span<const vec4> weights,
                         JsonWriter& json, Storage& storage) {
  json.field("JOINTS_" + std::to_string(set), storage.add_joints(joints));
  json.field("WEIGHTS_" + std::to_string(set), storage.add_floats<uint8_t, uint16_t>(weights, 4, Use::vertices));
}

void write_influences(const Primitive& primitive, JsonWriter& json, Storage& storage) {
  if (primitive.weights.empty()) return;
  if (primitive.further_influences.empty())
    return write_influence_set(0, primitive.joints, primitive.weights, json, storage);
  std::vector<vec4> first = primitive.weights;
  for (std::size_t v = 0; v < first.size(); ++v) {
    double left = 1;
    for (const FurtherInfluences& further : primitive.further_influences)
      left -= glm::dot(glm::dvec4(further.weights[v]), glm::dvec4(1));
    first[v] = glm::dvec4(first[v]) * std::max(left, 0.);
  }
  write_influence_set(0, primitive.joints, first, json, storage);
  for (std::size_t i = 0; i < primitive.further_influences.size(); ++i) {
    const FurtherInfluences& further = primitive.further_influences[i];
    write_influence_set(i + 1, further.joints, further.weights, json, storage);
  }
}

void write_colors(const Primitive& primitive, JsonWriter& json, Storage& storage) {
  const auto add = [&](std::span<const vec4> colors, int width) {
    return storage.add_floats<uint8_t, uint16_t>(colors, width, Use::vertices);
  };
  const auto is_color = [](const NamedAttribute& named) { return named.name.starts_with("COLOR_"); };
  if (!primitive.colors.empty()) {
    json.field("COLOR_0", add(primitive.colors, 4));
  } else if (std::ranges::any_of(primitive.named_attributes, is_color)) {  // Sets are numbered without gaps.
    json.field("COLOR_0", add(std::vector(primitive.positions.size(), vec4(1)), 4));
  }
  int sets = 0;
  for (const NamedAttribute& named : primitive.named_attributes) {
    if (is_color(named)) {
      json.field("COLOR_" + std::to_string(++sets), add(named.values, named.width));
    } else {
      json.field(named.name, storage.add_floats(std::span(named.values), named.width, Use::vertices));
    }
  }
}

void write_attributes(const Primitive& primitive, JsonWriter& json, Storage& storage) {
  json.key("attributes").begin_object();
  json.field("POSITION", storage.add_floats<int16_t>(std::span(primitive.positions), 3, Use::positions));
  if (!primitive.normals.empty()) json.field("NORMAL", storage.add_directions(std::span(primitive.normals)));
  if (!primitive.tangents.empty()) json.field("TANGENT", storage.add_directions(std::span(primitive.tangents)));
  for (std::size_t set = 0; set < primitive.uvs.size(); ++set) {
    json.field("TEXCOORD_" + std::to_string(set),
               storage.add_floats<uint16_t, int16_t>(std::span(primitive.uvs[set]), 2, Use::vertices));
  }
  write_colors(primitive, json, storage);
  write_influences(primitive, json, storage);
  json.end_object();
}

/// Loaders expect every target of a primitive to have the same attributes.
void write_morphs(const Primitive& primitive, JsonWriter& json, Storage& storage) {
  const auto any_has = [&](auto list) {
    return std::ranges::any_of(primitive.morphs, [&](const Morph& morph) { return !(morph.*list).empty(); });
  };
  const bool normals = !primitive.normals.empty() && any_has(&Morph::normals);
  const bool tangents = !primitive.tangents.empty() && any_has(&Morph::tangents);
  const std::size_t count = primitive.positions.size();
  write_objects(json, "targets", primitive.morphs, [&](const Morph& morph) {
    json.field("POSITION", storage.add_displacements(morph.positions, count, Use::positions));
    if (normals) json.field("NORMAL", storage.add_displacements(morph.normals, count, Use::vertices));
    if (tangents) json.field("TANGENT", storage.add_displacements(morph.tangents, count, Use::vertices));
  });
}

void write_variants(const Primitive& primitive, JsonWriter& json) {
  std::map<int, std::vector<std::size_t>> by_material;
  for (std::size_t variant = 0; variant < primitive.variant_materials.size(); ++variant) {
    if (const int material = primitive.variant_materials[variant]; material != none)
      by_material[material].push_back(variant);
  }
  if (by_material.empty()) return;
  json.key("extensions").begin_object().key(variants_extension).begin_object();
  write_objects(json, "mappings", by_material, [&](const auto& mapping) {
    json.field("material", mapping.first).key("variants").array(mapping.second);
  });
  json.end_object().end_object();
}

void write_primitive(const Primitive& primitive, Topology topology, JsonWriter& json, Storage& storage) {
  json.begin_object();
  write_attributes(primitive, json, storage);
  const Use use = topology == Topology::triangles ? Use::triangles : Use::indices;
  json.field("indices", storage.add_indices(primitive.indices, primitive.positions.size(), use));
  if (topology != Topology::triangles) json.field("mode", static_cast<int>(topology));
  if (primitive.material != none) json.field("material", primitive.material);
  write_morphs(primitive, json, storage);
  write_variants(primitive, json);
  json.end_object();
}

/// By convention, the names of morph targets stand among a mesh's extras.
void write_mesh_extras(const Mesh& mesh, JsonWriter& json) {
  if (std::ranges::all_of(mesh.morph_targets, &std::string::empty, &MorphTarget::name))
    return write_extras(json, mesh.extras);
  json.key("extras").begin_object().key("targetNames").begin_array();
  for (const MorphTarget& target : mesh.morph_targets) json.value(target.name);
  json.end_array();
  if (!mesh.extras.empty()) {
    const JsonDocument own(mesh.extras, mesh.name, Code::inconsistent_source);
    if (!own.root().is_object()) json.key("value").raw(mesh.extras);
    for (const JsonMember member : own.root().members()) {
      if (member.key != "targetNames") json.key(member.key).raw(own.source_of(member.value));
    }
  }
  json.end_object();
}

void write_mesh(const Mesh& mesh, JsonWriter& json, Storage& storage) {
  json.key("primitives").begin_array();
  for (const Primitive& primitive : mesh.primitives) write_primitive(primitive, Topology::triangles, json, storage);
  for (const Primitive& primitive : mesh.lines) write_primitive(primitive, Topology::lines, json, storage);
  for (const Primitive& primitive : mesh.points) write_primitive(primitive, Topology::points, json, storage);
  json.end_array();
  if (!mesh.morph_targets.empty()) {
    json.key("weights").begin_array();
    for (const MorphTarget& target : mesh.morph_targets) json.value(target.weight);
    json.end_array();
  }
  write_mesh_extras(mesh, json);
}

void write_skin(const Skin& skin, JsonWriter& json, Storage& storage) {
  std::vector<mat4> affine = skin.inverse_binds;
  for (mat4& matrix : affine) {
    for (int column = 0; column < 4; ++column) matrix[column][3] = column == 3 ? 1 : 0;
  }
  json.key("joints").array(skin.joints);
  json.field("inverseBindMatrices", storage.add_floats(std::span<const mat4>(affine), 16, Use::loose));
}

}  // namespace

void write_meshes(const Model& model, JsonWriter& json, Storage& storage) {
  write_objects(json, "meshes", model.meshes, [&](const Mesh& mesh) { write_mesh(mesh, json, storage); });
  write_objects(json, "skins", model.skins, [&](const Skin& skin) { write_skin(skin, json, storage); });
}

}  // namespace gg::gltf
