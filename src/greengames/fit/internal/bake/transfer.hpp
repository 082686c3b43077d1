#pragma once

#include "greengames/fit/internal/looks/figure.hpp"
#include "greengames/model/triangle_tree.hpp"

namespace gg::fit {

/// The model that is baked from. What it is given must outlive it.
struct Original {
  const Figure& figure;
  const Maps& maps;
  const TriangleTree& tree;
  std::vector<int> motion_groups;  ///< By node.
  std::vector<bool> baked;         ///< By material.
};

/// Finds what the original shows at each point of a simpler figure of the same nodes.
class Transfer {
 public:
  Transfer(const Original& original, const Figure& simpler, const Host& host);

  /// Of a point of the simpler figure, or where `aside` is given of one that far beside it.
  [[nodiscard]] Look look_at(Spot spot, float footprint, vec3 aside = vec3(0)) const;

 private:
  const Original& original_;
  const Figure& simpler_;
  TriangleTree tree_;
  float reach_ = 0;
};

}  // namespace gg::fit
