#pragma once

#include "greengames/fbx/internal/motion/take.hpp"

namespace gg::fbx {

struct Sample {
  double seconds = 0;  ///< From the start of the take.
  Local local;
};

/// The nodes in whose `Local` the take has a say.
[[nodiscard]] std::vector<int> driven_nodes(const NodeTree& scene, const Take& take);

/// Samples a node so densely that straight lines and arcs between the samples keep within the tolerances, of which
/// `distance` is the one for translation. A node that stands still gives one sample.
[[nodiscard]] std::vector<Sample> sample_node(const ObjectGraph& document, const NodeTree& scene, const Take& take,
                                              int node, double distance);

}  // namespace gg::fbx
