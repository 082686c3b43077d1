#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg {

/// Questions about a hierarchy, given as nodes or as their parents, which must outlive it. Lists are by node.
class Tree {
 public:
  explicit Tree(std::span<const Node> nodes) : nodes_(nodes) {}
  explicit Tree(std::span<const int> parents) : parents_(parents) {}

  /// Whether `node` is `top` or lies below it.
  [[nodiscard]] bool is_within(int node, int top) const;

  /// In rising order. Here alone, a parent may come after its children.
  [[nodiscard]] std::vector<std::vector<int>> children() const;

  /// How many ancestors each node has.
  [[nodiscard]] std::vector<int> depths() const;

  /// Every node, each followed by all that lies below it. Siblings keep their order.
  [[nodiscard]] std::vector<int> depth_first() const;

  /// Marks the nodes above, or below, the marked ones as well.
  [[nodiscard]] std::vector<bool> with_ancestors(std::vector<bool> marked) const;
  [[nodiscard]] std::vector<bool> with_descendants(std::vector<bool> marked) const;

  /// Each node's nearest marked ancestor, or `none`.
  [[nodiscard]] std::vector<int> nearest_above(const std::vector<bool>& marked) const;

 private:
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size() + parents_.size()); }
  [[nodiscard]] int parent(int node) const { return nodes_.empty() ? parents_[node] : nodes_[node].parent; }

  std::span<const Node> nodes_;
  std::span<const int> parents_;
};

/// Calls `visit(node, primitive)` for each primitive that each node draws, in order.
void for_each_drawn(const Model& model, const auto& visit) {
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) visit(node, primitive);
  }
}

/// By node, whether it is a joint of some skin.
[[nodiscard]] std::vector<bool> joint_nodes(const Model& model);

/// By node, whether some clip has a track for it.
[[nodiscard]] std::vector<bool> animated_nodes(const Model& model);

/// By mesh, how many nodes draw it.
[[nodiscard]] std::vector<int> count_users(const Model& model);

}  // namespace gg
