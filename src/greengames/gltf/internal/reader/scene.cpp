#include <fmt/format.h>

#include <map>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/gltf/internal/reader/accessor.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/invariants.hpp"

namespace gg::gltf {
namespace {

enum class Presence : char { absent, hidden, drawn };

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
        skin_of_(document.skins.size(), none) {}

  DrawnScene read(Diagnostics& log) {
    check_source_limit(document_.nodes.size(), limits::source_nodes, "nodes", document_.options.file);
    find_parents();
    mark_scene();
    mark_joints();
    int kept = 0;
    for (const Presence presence : presence_) scene_.node_of.push_back(presence == Presence::absent ? none : kept++);
    model_.nodes.resize(kept);
    std::size_t hidden_meshes = 0;
    for (int index = 0; index < std::ssize(presence_); ++index) {
      if (presence_[index] != Presence::absent) read_node(index);
      if (presence_[index] != Presence::drawn && document_.nodes[index]["mesh"].exists()) ++hidden_meshes;
    }
    if (hidden_meshes > 0) {
      log.note(
          fmt::format("left out {} hidden or outside the default scene", counted(hidden_meshes, "mesh", "meshes")));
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

  [[nodiscard]] std::vector<int> scene_roots() const {
    const std::vector<Json> scenes = list_of(document_.root["scenes"]);
    std::vector<int> roots;
    if (scenes.empty()) {
      for (int index = 0; index < std::ssize(parents_); ++index) {
        if (parents_[index] == none) roots.push_back(index);
      }
      return roots;
    }
    const Json scene = scenes[std::max(document_.index(document_.root["scene"], scenes, "scene"), 0)];
    for (const Json reference : scene["nodes"].items()) roots.push_back(node_at(reference));
    return roots;
  }

  void mark_scene() {
    std::vector<std::pair<int, Presence>> pending;
    const std::vector<int> roots = scene_roots();
    pending.reserve(roots.size());
    for (const int root : roots) pending.emplace_back(root, Presence::drawn);
    while (!pending.empty()) {
      auto [index, presence] = pending.back();
      pending.pop_back();
      if (presence_[index] != Presence::absent) continue;
      const Json node = document_.nodes[index];
      if (node["extensions"]["KHR_node_visibility"]["visible"].boolean() == false) presence = Presence::hidden;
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
    if (presence_[index] != Presence::drawn || !definition["mesh"].exists()) return;
    node.mesh = request_mesh(definition);
    node.skin = read_skin(definition["skin"]);
    const Json instances = definition["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    if (instances.size() > 0) add_instances(scene_.node_of[index], instances);
  }

  int request_mesh(Json node) {
    MeshRequest request{document_.required(node["mesh"], document_.meshes, "mesh")};
    const Json weights = node["weights"].exists() ? node["weights"] : document_.meshes[request.mesh]["weights"];
    document_.spend(weights.size() * sizeof(float));
    for (const Json weight : weights.items()) request.morph_weights.push_back(number_or(weight, 0));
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
    for (std::size_t i = 0; i < count; ++i) {
      model_.nodes.push_back({"", parent, {translations[i], to_quat(rotations[i]), scales[i]}, drawn.mesh, drawn.skin});
    }
  }

  const GltfFile& document_;
  Model& model_;
  std::vector<int> parents_;
  std::vector<Presence> presence_;
  std::vector<int> skin_of_;
  std::map<MeshRequest, int> mesh_numbers_;
  DrawnScene scene_;
};

}  // namespace

DrawnScene read_scene(const GltfFile& document, Model& model, Diagnostics& log) {
  return SceneReader(document, model).read(log);
}

}  // namespace gg::gltf
