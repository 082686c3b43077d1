#include <fmt/format.h>

#include <map>
#include <ranges>

#include "greengames/core/limits.hpp"
#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/invariants.hpp"

namespace gg::gltf {
namespace {

enum class Presence : char { absent, hidden, drawn };

glm::dvec3 exact_translation(Json node) {
  const bool in_matrix = node["matrix"].is_array();
  glm::dvec3 translation(0);
  int axis = in_matrix ? -12 : 0;
  for (const Json number : node[in_matrix ? "matrix" : "translation"].items()) {
    if (axis >= 0 && axis < 3) translation[axis] = number.number().value_or(0);
    ++axis;
  }
  return translation;
}

Transform read_transform(Json node) {
  if (!node["matrix"].is_array()) {
    return {vector_or(node["translation"], vec3(0)), to_quat(vector_or(node["rotation"], vec4(0, 0, 0, 1))),
            vector_or(node["scale"], vec3(1))};
  }
  const std::vector<Json> numbers = list_of(node["matrix"]);
  mat4 matrix(1);
  for (int i = 0; i < 16 && i < std::ssize(numbers); ++i) matrix[i / 4][i % 4] = number_or(numbers[i], 0);
  return to_transform(matrix);
}

class SceneReader {
 public:
  SceneReader(const GltfFile& document, Model& model)
      : document_(document),
        model_(model),
        parents_(document.nodes.size(), none),
        presence_(document.nodes.size(), Presence::absent),
        skin_of_(document.skins.size(), none),
        cameras_(list_of(document.root["cameras"])),
        lights_(list_of(document.root["extensions"]["KHR_lights_punctual"]["lights"])) {}

  DrawnScene read() {
    check_source_limit(document_.nodes.size(), limits::source_nodes, "nodes", document_.options.file);
    find_parents();
    find_lesser_levels();
    mark_scene();
    mark_joints();
    int kept = 0;
    for (const Presence presence : presence_) scene_.node_of.push_back(presence == Presence::absent ? none : kept++);
    model_.nodes.resize(kept);
    for (int& node : scene_.hidden_at_rest) node = scene_.node_of[node];
    if (document_.is_whole()) model_.cameras.assign_range(cameras_ | std::views::transform(read_camera));
    if (document_.allows(profile::Extension::lights))
      model_.lights.assign_range(lights_ | std::views::transform(read_light));
    if (document_.options.centre_far) scene_.translations.resize(kept);
    for (int index = 0; index < std::ssize(presence_); ++index) {
      if (presence_[index] != Presence::absent) read_node(index);
      if (presence_[index] != Presence::drawn && document_.nodes[index]["mesh"].exists()) ++scene_.hidden_meshes;
    }
    return std::move(scene_);
  }

 private:
  [[nodiscard]] int node_at(Json reference) const { return document_.required(reference, document_.nodes, "node"); }

  void find_parents() {
    for (int index = 0; index < std::ssize(parents_); ++index) {
      for (const Json reference : document_.nodes[index]["children"].items()) {
        const int child = node_at(reference);
        if (parents_[child] != none && parents_[child] != index)
          document_.refuse(fmt::format("node {} has two parents", child));
        parents_[child] = index;
      }
    }
  }

  /// MSFT_lod lists the nodes that stand in for one at a distance. They are left out even where a scene has them.
  void find_lesser_levels() {
    for (int index = 0; index < std::ssize(parents_); ++index) {
      for (const Json id : document_.nodes[index]["extensions"]["MSFT_lod"]["ids"].items()) {
        if (node_at(id) != index) lesser_levels_.insert(node_at(id));
      }
    }
  }

  [[nodiscard]] std::vector<int> scene_roots() const {
    const Json scene = default_scene(document_);
    std::vector<int> roots;
    if (!scene.exists()) {
      for (int index = 0; index < std::ssize(parents_); ++index) {
        if (parents_[index] == none) roots.push_back(index);
      }
      return roots;
    }
    for (const Json reference : scene["nodes"].items()) roots.push_back(node_at(reference));
    return roots;
  }

  void mark_scene() {
    std::vector<std::pair<int, Presence>> pending;
    const std::vector<int> roots = scene_roots();
    std::optional<std::set<int>> keyed;
    pending.reserve(roots.size());
    for (const int root : roots) pending.emplace_back(root, Presence::drawn);
    while (!pending.empty()) {
      auto [index, presence] = pending.back();
      pending.pop_back();
      if (presence_[index] != Presence::absent || lesser_levels_.contains(index)) continue;
      const Json node = document_.nodes[index];
      if (node["extensions"]["KHR_node_visibility"]["visible"].boolean() == false) {
        if (!keyed) keyed = nodes_with_visibility_keys(document_);
        if (keyed->contains(index)) {
          scene_.hidden_at_rest.push_back(index);
        } else {
          presence = Presence::hidden;
        }
      }
      presence_[index] = presence;
      for (const Json child : node["children"].items()) pending.emplace_back(node_at(child), presence);
    }
    for (const int root : roots) mark_with_ancestors(parents_[root]);
  }

  void mark_with_ancestors(int node) {
    for (; node != none && presence_[node] == Presence::absent; node = parents_[node])
      presence_[node] = Presence::hidden;
  }

  void mark_joints() {
    std::vector<bool> marked(document_.skins.size());
    for (std::size_t index = 0; index < presence_.size(); ++index) {
      if (presence_[index] != Presence::drawn) continue;
      const int skin = document_.index(document_.nodes[index]["skin"], document_.skins, "skin");
      if (skin == none || marked[skin]) continue;
      marked[skin] = true;
      for (const Json joint : document_.skins[skin]["joints"].items()) mark_with_ancestors(node_at(joint));
    }
  }

  void read_node(int index) {
    const Json definition = document_.nodes[index];
    Node& node = model_.nodes[scene_.node_of[index]];
    node.name = text_of(definition["name"]);
    node.parent = parents_[index] == none ? none : scene_.node_of[parents_[index]];
    node.local = read_transform(definition);
    if (document_.options.centre_far) scene_.translations[scene_.node_of[index]] = exact_translation(definition);
    node.extras = document_.extras_of(definition);
    if (document_.is_whole()) node.camera = document_.index(definition["camera"], cameras_, "camera");
    if (presence_[index] != Presence::drawn) return;
    if (document_.allows(profile::Extension::lights))
      node.light = document_.index(definition["extensions"]["KHR_lights_punctual"]["light"], lights_, "light");
    if (!definition["mesh"].exists()) return;
    node.mesh = request_mesh(definition);
    node.skin = read_skin(definition["skin"]);
    const Json instances = definition["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    if (instances.size() > 0) add_instances(scene_.node_of[index], instances);
  }

  int request_mesh(Json node) {
    MeshRequest request{document_.required(node["mesh"], document_.meshes, "mesh")};
    request.morph_weights = morph_weights_of(document_, node, request.mesh);
    const auto [entry, added] = mesh_numbers_.try_emplace(request, static_cast<int>(scene_.meshes.size()));
    if (added) scene_.meshes.push_back(std::move(request));
    return entry->second;
  }

  int read_skin(Json reference) {
    const int index = document_.index(reference, document_.skins, "skin");
    if (index == none) return none;
    if (skin_of_[index] != none) return skin_of_[index];
    const Json definition = document_.skins[index];
    skin_of_[index] = static_cast<int>(model_.skins.size());
    Skin& skin = model_.skins.emplace_back();
    for (const Json joint : definition["joints"].items()) skin.joints.push_back(scene_.node_of[node_at(joint)]);
    if (definition["inverseBindMatrices"].exists()) {
      skin.inverse_binds = Accessor(document_, definition["inverseBindMatrices"]).read<mat4>(16);
      if (skin.inverse_binds.size() < skin.joints.size())
        document_.refuse(fmt::format("skin {} has too few bind matrices", index));
    }
    skin.inverse_binds.resize(skin.joints.size(), mat4(1));
    return skin_of_[index];
  }

  /// Moves a node's mesh to one child for each instance.
  void add_instances(int parent, Json attributes) {
    const std::size_t count = Accessor(document_, (*attributes.members().begin()).value).count();
    check_source_limit(std::uint64_t{count} + model_.nodes.size(), limits::source_nodes, "nodes and instances",
                       document_.options.file);
    const auto read = [&](const char* name, int width, vec4 identity) {
      std::vector<vec4> values;
      if (attributes[name].exists()) values = Accessor(document_, attributes[name]).read<vec4>(width);
      values.resize(count, identity);
      return values;
    };
    const auto translations = read("TRANSLATION", 3, vec4(0)), rotations = read("ROTATION", 4, {0, 0, 0, 1}),
               scales = read("SCALE", 3, vec4(1));
    const Node drawn = model_.nodes[parent];
    model_.nodes[parent].mesh = none;
    scene_.instances[parent] = {static_cast<int>(model_.nodes.size()), static_cast<int>(count)};
    for (std::size_t i = 0; i < count; ++i) {
      model_.nodes.push_back({"", parent, {translations[i], to_quat(rotations[i]), scales[i]}, drawn.mesh, drawn.skin});
    }
  }

  const GltfFile& document_;
  Model& model_;
  std::vector<int> parents_;
  std::vector<Presence> presence_;
  std::vector<int> skin_of_;
  std::vector<Json> cameras_, lights_;
  std::set<int> lesser_levels_;
  std::map<MeshRequest, int> mesh_numbers_;
  DrawnScene scene_;
};

}  // namespace

Json default_scene(const GltfFile& document) {
  const std::vector<Json> scenes = list_of(document.root["scenes"]);
  return scenes.empty() ? Json() : scenes[std::max(document.index(document.root["scene"], scenes, "scene"), 0)];
}

std::vector<float> morph_weights_of(const GltfFile& document, Json node, int mesh) {
  const Json list = node["weights"].exists() ? node["weights"] : document.meshes[mesh]["weights"];
  document.spend(list.size() * sizeof(float));
  std::vector<float> weights;
  for (const Json weight : list.items()) weights.push_back(number_or(weight, 0));
  while (!weights.empty() && weights.back() == 0) weights.pop_back();
  return weights;
}

DrawnScene read_scene(const GltfFile& document, Model& model) { return SceneReader(document, model).read(); }

std::vector<int> parents_first(const Model& model) {
  const std::vector<std::vector<int>> children = Tree(model.nodes).children();
  std::vector<int> order;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].parent == none) order.push_back(node);
  }
  for (std::size_t next = 0; next < order.size(); ++next) order.append_range(children[order[next]]);
  return order;
}

}  // namespace gg::gltf
