#include "greengames/fo3d/skeleton.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fo3d {
namespace {

/// Exporters and converters wrap a scene in nodes of their own, which say nothing about its skeleton.
bool is_wrapper(const Node& node) {
  constexpr std::array<std::string_view, 4> usual_names{"RootNode", "Scene", "$dummy_root", "<3DSRoot>"};
  return node.name.empty() || (node.parent == none && std::ranges::contains(usual_names, node.name));
}

std::string parent_name(const std::vector<Node>& nodes, int node) {
  do {
    node = nodes[node].parent;
  } while (node != none && is_wrapper(nodes[node]));
  return node == none ? "" : nodes[node].name;
}

/// A clip file's joints are all its nodes but the meshes that neither move nor carry a joint.
std::vector<bool> find_joints(const Model& file) {
  std::vector<bool> joints = animated_nodes(file);
  for (std::size_t node = 0; node < joints.size(); ++node) {
    if (file.nodes[node].mesh == none) joints[node] = true;
  }
  return Tree(file.nodes).with_ancestors(std::move(joints));
}

}  // namespace

const std::string& mesh_name(const Model& model, int node) {
  const Node& holder = model.nodes[node];
  if (!holder.name.empty()) return holder.name;
  // Readers move the part of a mesh that one node cannot hold to a nameless child.
  const bool continues_parent = holder.parent != none && !model.nodes[holder.parent].name.empty() &&
                                (model.nodes[holder.parent].mesh != none || model.meshes[holder.mesh].name.empty());
  return continues_parent ? model.nodes[holder.parent].name : model.meshes[holder.mesh].name;
}

const Clip* clip_named(const Model& model, std::string_view name) {
  if (name == "Base") return model.clips.empty() ? nullptr : model.clips.data();
  if (const Clip* exact = find_clip(model, name)) return exact;
  const std::string wanted = fold_case(name), ending = '|' + wanted;
  std::vector<const Clip*> with_ending;
  for (const Clip& clip : model.clips) {
    const std::string folded = fold_case(clip.name);
    if (folded == wanted) return &clip;
    if (folded.ends_with(ending)) with_ending.push_back(&clip);
  }
  return with_ending.size() == 1 ? with_ending.front() : nullptr;
}

double duration_ms(const Clip& clip, float speed) { return std::round(double{clip.seconds} / speed * 1000); }

Skeleton::Skeleton(const Model& model) {
  for (const Node& node : model.nodes) {
    if (!node.name.empty()) joints_.try_emplace(node.name, nodes_.size());
    nodes_.push_back({node.name, node.parent, node.local});
  }
}

std::vector<int> Skeleton::join(const Model& clip_file, std::vector<ParentConflict>& conflicts) {
  const std::vector<bool> is_joint = find_joints(clip_file);
  std::vector<int> joints(clip_file.nodes.size(), none);
  std::vector<int> nearest = joints;  // The joint of the node or of its nearest ancestor that has one.
  std::set<std::string_view> seen;
  for (int index = 0; index < std::ssize(joints); ++index) {
    const Node& node = clip_file.nodes[index];
    nearest[index] = node.parent == none ? none : nearest[node.parent];
    if (!is_joint[index] || node.name.empty() || !seen.insert(node.name).second) continue;
    int joint = find(node.name);
    if (joint != none) {
      ParentConflict parents{node.name, parent_name(nodes_, joint), parent_name(clip_file.nodes, index)};
      if (parents.in_model != parents.in_clip_file) conflicts.push_back(std::move(parents));
    } else if (!is_wrapper(node)) {
      joint = joints_[node.name] = static_cast<int>(nodes_.size());
      nodes_.push_back({node.name, nearest[index], node.local});
    }
    joints[index] = nearest[index] = joint;
  }
  return joints;
}

int Skeleton::find(std::string_view name) const {
  const auto found = joints_.find(name);
  return found == joints_.end() ? none : found->second;
}

std::vector<int> Skeleton::shared_with(const Skeleton& wearer) const {
  std::vector<int> shared(nodes_.size(), none);
  for (const auto& [name, joint] : joints_) {
    if (!is_wrapper(nodes_[joint])) shared[joint] = wearer.find(name);
  }
  return shared;
}

}  // namespace gg::fo3d
