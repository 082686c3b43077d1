// A node survives if it is animated, a joint, an attachment point, kept by name, a shared instance, or has a stretch
// that cannot be folded into a survivor below it. Each other node is removed, and its transform goes into whatever hung
// from it: the rest pose and keys of a survivor, or the vertices of a mesh. Meshes that then move with the same
// survivor, or the same skin, are gathered into one.

#include <glm/matrix.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/step.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/fold.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// Only a transform without stretch can be folded into a child's translation, rotation and scale.
bool is_similarity(const Transform& transform) {
  const vec3 scale = transform.scale;
  return std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-5F * std::abs(scale.x);
}

class Collapser {
 public:
  Collapser(Model& model, const NameSet& keep, Instances instances)
      : model_(model),
        keep_(keep),
        count_(static_cast<int>(model.nodes.size())),
        users_(count_users(model)),
        above_(count_),
        above_matrices_(count_, mat4(1)) {
    find_survivors(instances);
    find_anchors();
  }

  void run() {
    move_meshes();
    fold_transforms();
    std::vector<int> order;
    for (int node = 0; node < std::ssize(model_.nodes); ++node) {
      if (node >= count_ || survives_[node]) order.push_back(node);
    }
    select_nodes(model_, order);
    drop_unused(model_);
    merge_primitives(model_);
  }

 private:
  void find_survivors(Instances instances) {
    survives_ = animated_nodes(model_);
    const std::vector<bool> joints = joint_nodes(model_);
    std::vector<bool> has_child(count_), has_survivor_below(count_);
    for (int index = count_ - 1; index >= 0; --index) {
      const Node& node = model_.nodes[index];
      const bool attachment = !node.name.empty() && node.mesh == none && !has_child[index];
      const bool instance =
          instances == Instances::keep && node.mesh != none && node.skin == none && users_[node.mesh] > 1;
      const bool unfoldable = has_survivor_below[index] && !is_similarity(node.local);
      if (joints[index] || attachment || holds_cargo(node) || instance || unfoldable || keep_.contains(node.name))
        survives_[index] = true;
      if (node.parent == none) continue;
      has_child[node.parent] = true;
      if (survives_[index] || has_survivor_below[index]) has_survivor_below[node.parent] = true;
    }
  }

  void find_anchors() {
    anchors_ = Tree(model_.nodes).nearest_above(survives_);
    for (int index = 0; index < count_; ++index) {
      const int parent = model_.nodes[index].parent;
      if (parent == none || survives_[parent]) continue;
      above_[index] = folded(above_[parent], model_.nodes[parent].local);
      above_matrices_[index] = above_matrices_[parent] * to_matrix(model_.nodes[parent].local);
    }
  }

  /// Takes a node's primitives, copying them while another node still draws its mesh.
  std::vector<Primitive> take_primitives(int node) {
    const int mesh = std::exchange(model_.nodes[node].mesh, none);
    return --users_[mesh] > 0 ? model_.meshes[mesh].primitives : std::move(model_.meshes[mesh].primitives);
  }

  /// The mesh that gathers what moves with `anchor`, or with `skin`. It is named after the first node to join it.
  Mesh& holder(int anchor, int skin, int first_node) {
    const auto [entry, added] = holders_.try_emplace({anchor, skin}, static_cast<int>(model_.meshes.size()));
    if (!added) return model_.meshes[entry->second];
    if (const int own = anchor == none ? none : model_.nodes[anchor].mesh;
        own != none && model_.nodes[anchor].skin == none && users_[own] == 1 &&
        !keep_.contains(model_.nodes[anchor].name)) {
      return model_.meshes[entry->second = own];
    }
    const std::string name = survives_[first_node] ? "" : model_.nodes[first_node].name;
    model_.nodes.push_back({name, anchor, {}, entry->second, skin});
    return model_.meshes.emplace_back(name);
  }

  void move_meshes() {
    const std::vector<mat4> world = world_pose(model_);
    for (int index = 0; index < count_; ++index) {
      const Node node = model_.nodes[index];
      if (node.mesh == none || (node.skin == none ? survives_[index] : keep_.contains(node.name))) continue;
      std::vector<Primitive> primitives = take_primitives(index);
      for (Primitive& primitive : primitives) {
        if (node.skin == none) {
          transform_primitive(primitive, above_matrices_[index] * to_matrix(node.local));
        } else if (glm::determinant(mat3(world[index])) < 0) {
          flip_triangles(primitive);
        }
      }
      Mesh& mesh = holder(node.skin == none ? anchors_[index] : none, node.skin, index);
      std::ranges::move(primitives, std::back_inserter(mesh.primitives));
    }
  }

  void fold_transforms() {
    for (int index = 0; index < count_; ++index) {
      model_.nodes[index].parent = anchors_[index];
      if (above_[index] != Transform()) model_.nodes[index].local = folded(above_[index], model_.nodes[index].local);
    }
    for (Clip& clip : model_.clips) {
      for (Track& track : clip.tracks) fold_into(track, above_[track.node]);
    }
  }

  Model& model_;
  const NameSet& keep_;
  int count_;  // Of the nodes at the start; holders are added after them.
  std::vector<int> users_;
  std::vector<bool> survives_;
  std::vector<int> anchors_;          // Each node's nearest surviving ancestor.
  std::vector<Transform> above_;      // What lies between a node and its anchor; valid for survivors.
  std::vector<mat4> above_matrices_;  // The same, for any node.
  std::map<std::pair<int, int>, int> holders_;
};

}  // namespace

void collapse_nodes(Model& model, const NameSet& keep, Instances instances) { Collapser(model, keep, instances).run(); }

}  // namespace gg::fit
