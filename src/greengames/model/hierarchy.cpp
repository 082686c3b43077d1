#include "greengames/model/hierarchy.hpp"

#include <ranges>

namespace gg {

bool Tree::is_within(int node, int top) const {
  while (node > top) node = parent(node);
  return node == top;
}

std::vector<std::vector<int>> Tree::children() const {
  std::vector<std::vector<int>> children(size());
  for (int node = 0; node < size(); ++node) {
    if (parent(node) != none) children[parent(node)].push_back(node);
  }
  return children;
}

std::vector<int> Tree::depths() const {
  std::vector<int> depths(size());
  for (int node = 0; node < size(); ++node) {
    if (parent(node) != none) depths[node] = depths[parent(node)] + 1;
  }
  return depths;
}

std::vector<int> Tree::depth_first() const {
  const std::vector<std::vector<int>> below = children();
  std::vector<int> order, pending;
  for (int root = 0; root < size(); ++root) {
    if (parent(root) == none) pending.push_back(root);
    while (!pending.empty()) {
      order.push_back(pending.back());
      pending.pop_back();
      pending.append_range(std::views::reverse(below[order.back()]));
    }
  }
  return order;
}

std::vector<bool> Tree::with_ancestors(std::vector<bool> marked) const {
  for (int node = size() - 1; node >= 0; --node) {
    if (marked[node] && parent(node) != none) marked[parent(node)] = true;
  }
  return marked;
}

std::vector<bool> Tree::with_descendants(std::vector<bool> marked) const {
  for (int node = 0; node < size(); ++node) {
    if (parent(node) != none && marked[parent(node)]) marked[node] = true;
  }
  return marked;
}

std::vector<int> Tree::nearest_above(const std::vector<bool>& marked) const {
  std::vector<int> nearest(size());
  for (int node = 0; node < size(); ++node) {
    const int above = parent(node);
    nearest[node] = above == none || marked[above] ? above : nearest[above];
  }
  return nearest;
}

std::vector<bool> joint_nodes(const Model& model) {
  std::vector<bool> joints(model.nodes.size());
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) joints[joint] = true;
  }
  return joints;
}

std::vector<bool> animated_nodes(const Model& model) {
  std::vector<bool> animated(model.nodes.size());
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) animated[track.node] = true;
  }
  return animated;
}

std::vector<int> count_users(const Model& model) {
  std::vector<int> users(model.meshes.size());
  for (const Node& node : model.nodes) {
    if (node.mesh != none) ++users[node.mesh];
  }
  return users;
}

}  // namespace gg
