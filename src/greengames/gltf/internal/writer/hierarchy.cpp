#include "greengames/model/hierarchy.hpp"

#include "greengames/gltf/internal/writer/members.hpp"

namespace gg::gltf {
namespace {

constexpr std::string_view lights_extension = "KHR_lights_punctual";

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

void write_camera(const Camera& camera, JsonWriter& json) {
  const char* kind = camera.orthographic ? "orthographic" : "perspective";
  json.field("type", kind).key(kind).begin_object();
  if (camera.orthographic) {
    json.field("xmag", camera.half_size.x).field("ymag", camera.half_size.y);
  } else {
    json.field("yfov", camera.field_of_view);
    if (camera.aspect > 0) json.field("aspectRatio", camera.aspect);
  }
  json.field("znear", camera.near_plane);
  if (camera.far_plane > 0) json.field("zfar", camera.far_plane);
  json.end_object();
}

void write_light(const Light& light, JsonWriter& json) {
  constexpr std::array kinds{"point", "spot", "directional"};
  json.field("type", kinds[static_cast<int>(light.kind)]);
  if (light.color != vec3(1)) json.key("color").array(light.color);
  if (light.intensity != 1) json.field("intensity", light.intensity);
  if (light.range > 0 && light.kind != LightKind::directional) json.field("range", light.range);
  if (light.kind != LightKind::spot) return;
  json.key("spot").begin_object().field("innerConeAngle", light.inner_angle);
  json.field("outerConeAngle", light.outer_angle).end_object();
}

}  // namespace

std::size_t count_written_nodes(const Model& model) {
  return model.nodes.size() + (roots_to_join(model).empty() ? 0 : 1);
}

void write_scene(const Model& model, JsonWriter& json) {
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
  if (!model.notices.scene_name.empty()) json.field("name", model.notices.scene_name);
  if (!roots.empty()) json.key("nodes").array(roots);
  write_extras(json, model.notices.scene_extras);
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
    if (node.camera != none) json.field("camera", node.camera);
    if (node.light != none) {
      json.key("extensions").begin_object().key(lights_extension).begin_object();
      json.field("light", node.light).end_object().end_object();
    }
    write_extras(json, node.extras);
  });
  write_objects(json, "cameras", model.cameras, [&](const Camera& camera) { write_camera(camera, json); });
}

void write_file_extensions(const Model& model, JsonWriter& json, Extensions& extensions) {
  if (model.lights.empty() && model.variants.empty()) return;
  json.key("extensions").begin_object();
  if (!model.lights.empty()) {
    extensions.optional.insert(lights_extension);
    json.key(lights_extension).begin_object();
    write_objects(json, "lights", model.lights, [&](const Light& light) { write_light(light, json); });
    json.end_object();
  }
  if (!model.variants.empty()) {
    extensions.optional.insert(variants_extension);
    json.key(variants_extension).begin_object();
    write_objects(json, "variants", model.variants, [&](const std::string& name) { json.field("name", name); });
    json.end_object();
  }
  json.end_object();
}

}  // namespace gg::gltf
