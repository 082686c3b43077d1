#include "greengames/gltf/write.hpp"

#include "greengames/gltf/container.hpp"
#include "greengames/gltf/internal/writer/members.hpp"
#include "greengames/model/hierarchy.hpp"

namespace gg::gltf {
namespace {

using std::int16_t, std::int8_t, std::uint16_t, std::uint8_t;

/// The root nodes that must go under one added parent.
std::set<int> roots_to_join(const Model& model) {
  std::vector<int> root_of;
  root_of.reserve(model.nodes.size());
  for (const Node& node : model.nodes) {
    root_of.push_back(node.parent == none ? static_cast<int>(root_of.size()) : root_of[node.parent]);
  }
  std::set<int> joined;
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) {
      if (root_of[joint] != root_of[skin.joints[0]]) joined.insert({root_of[joint], root_of[skin.joints[0]]});
    }
  }
  return joined;
}

void write_nodes(const Model& model, JsonWriter& json) {
  std::vector<Node> nodes = model.nodes;
  const std::set<int> joined = roots_to_join(model);
  for (const int root : joined) nodes[root].parent = static_cast<int>(nodes.size());
  if (!joined.empty()) nodes.emplace_back();

  std::vector<int> roots;
  for (int i = 0; i < std::ssize(nodes); ++i) {
    if (nodes[i].parent == none) roots.push_back(i);
  }
  const std::vector<std::vector<int>> children = Tree(nodes).children();
  json.field("scene", 0).key("scenes").begin_array().begin_object();
  if (!roots.empty()) json.key("nodes").array(roots);
  json.end_object().end_array();

  write_objects(json, "nodes", nodes, [&](const Node& node) {
    const Transform identity;
    if (node.local.translation != identity.translation) json.key("translation").array(node.local.translation);
    if (node.local.rotation != identity.rotation)
      json.key("rotation").array(glm::clamp(to_key(node.local.rotation), -1.F, 1.F));
    if (node.local.scale != identity.scale) json.key("scale").array(node.local.scale);
    if (node.mesh != none) json.field("mesh", node.mesh);
    if (node.skin != none) json.field("skin", node.skin);
    if (const auto& below = children[&node - nodes.data()]; !below.empty()) json.key("children").array(below);
  });
}

void write_primitive(const Primitive& primitive, Quantization quantization, JsonWriter& json, Storage& storage,
                     Extensions& extensions) {
  const auto attribute = [&](const std::string& name, int accessor) {
    json.field(name, accessor);
    const Component stored = storage.component_of_accessor(accessor);
    if (stored == Component::int8 || stored == Component::int16) extensions.required.insert("KHR_mesh_quantization");
  };
  const bool may_sign = quantization == Quantization::allowed;  // Core glTF has no signed integer attribute.
  const std::span positions(primitive.positions), normals(primitive.normals);
  json.key("attributes").begin_object();
  attribute("POSITION", may_sign ? storage.add_floats<int16_t>(positions, 3, Use::positions)
                                 : storage.add_floats(positions, 3, Use::positions));
  attribute("NORMAL", may_sign ? storage.add_floats<int8_t>(normals, 3, Use::vertices)
                               : storage.add_floats(normals, 3, Use::vertices));
  for (std::size_t set = 0; set < primitive.uvs.size(); ++set) {
    const std::span uvs(primitive.uvs[set]);
    attribute("TEXCOORD_" + std::to_string(set), may_sign ? storage.add_floats<uint16_t, int16_t>(uvs, 2, Use::vertices)
                                                          : storage.add_floats<uint16_t>(uvs, 2, Use::vertices));
  }
  if (!primitive.colors.empty()) {
    attribute("COLOR_0", storage.add_floats<uint8_t, uint16_t>(std::span(primitive.colors), 4, Use::vertices));
  }
  if (!primitive.weights.empty()) {
    attribute("JOINTS_0", storage.add_joints(primitive.joints));
    attribute("WEIGHTS_0", storage.add_floats<uint8_t, uint16_t>(std::span(primitive.weights), 4, Use::vertices));
  }
  json.end_object().field("indices", storage.add_indices(primitive.indices, primitive.positions.size()));
  if (primitive.material != none) json.field("material", primitive.material);
}

void write_skin(const Skin& skin, JsonWriter& json, Storage& storage) {
  std::vector<mat4> affine = skin.inverse_binds;
  for (mat4& matrix : affine) {
    for (int column = 0; column < 4; ++column) matrix[column][3] = column == 3 ? 1 : 0;
  }
  json.key("joints").array(skin.joints);
  json.field("inverseBindMatrices", storage.add_floats(std::span<const mat4>(affine), 16, Use::binds));
}

Glb assemble(std::string_view json, const Storage& storage) {
  const std::size_t json_bytes = (json.size() + 3) / 4 * 4;
  const std::size_t total = glb_header_bytes + chunk_header_bytes + json_bytes +
                            (storage.size() > 0 ? chunk_header_bytes + storage.size() : 0);
  Glb glb;
  glb.bytes.reserve(total);
  const auto append_words = [&](auto... words) { (append_value(glb.bytes, static_cast<std::uint32_t>(words)), ...); };
  append_words(glb_magic, 2, total, json_bytes, json_chunk);
  append(glb.bytes, bytes_of(json));
  glb.bytes.insert(glb.bytes.end(), json_bytes - json.size(), ' ');
  if (storage.size() > 0) append_words(storage.size(), bin_chunk);
  glb.sizes.json = glb.bytes.size();
  storage.append_to(glb);
  return glb;
}

}  // namespace

std::size_t count_written_nodes(const Model& model) {
  return model.nodes.size() + (roots_to_join(model).empty() ? 0 : 1);
}

Glb write(const Model& model, Quantization quantization) {
  JsonWriter json;
  Storage storage;
  Extensions extensions;
  json.begin_object().key("asset").begin_object().field("version", "2.0").field("generator", "greengames").end_object();
  write_nodes(model, json);
  write_objects(json, "meshes", model.meshes, [&](const Mesh& mesh) {
    write_objects(json, "primitives", mesh.primitives, [&](const Primitive& primitive) {
      write_primitive(primitive, quantization, json, storage, extensions);
    });
  });
  write_objects(json, "skins", model.skins, [&](const Skin& skin) { write_skin(skin, json, storage); });
  write_clips(model, json, storage);
  write_materials(model, json, storage, extensions);
  storage.describe(json);

  std::set<std::string_view> used = extensions.optional;
  used.insert_range(extensions.required);
  if (!used.empty()) json.key("extensionsUsed").array(used);
  if (!extensions.required.empty()) json.key("extensionsRequired").array(extensions.required);
  return assemble(json.end_object().text(), storage);
}

}  // namespace gg::gltf
