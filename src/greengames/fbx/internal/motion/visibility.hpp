#pragma once

#include "greengames/fbx/internal/motion/motion.hpp"

namespace gg::fbx {

/// When a node is seen during a take.
struct Showing {
  bool at_start = true;
  std::vector<float> flips;  ///< The rising times at which it comes or goes.

  bool operator==(const Showing&) const = default;
};

/// What is seen of each node, at rest and in each take, as it follows from its own visibility and its ancestors'.
class Visibility {
 public:
  Visibility(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes);

  [[nodiscard]] bool is_ever_seen(int node) const { return ever_seen_[node]; }

  /// Makes meshes come and go by stepped scale keys, in a model whose clips are the takes. A mesh whose node has
  /// another use for its scale moves to a child of that node. Returns, by node, the node that now draws its mesh.
  std::vector<int> add_keys(bool tracks, Model& model) const;

 private:
  struct Change {
    int take;
    Showing showing;
  };
  std::vector<bool> at_rest_, ever_seen_;
  std::vector<std::vector<Change>> changes_;  ///< By node: the takes in which it is not as at rest.
};

}  // namespace gg::fbx
