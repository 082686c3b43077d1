#pragma once

#include <span>

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// The nodes that can be folded into their parents, least visible first: by how far the vertices weighted to each
/// would stray over the clips. The model has one root above its only skin, which is bound at rest. Roots, nodes that
/// draw a mesh and nodes in `keep` are left out.
[[nodiscard]] std::vector<int> folding_order(const Model& model, const NameSet& keep);

/// Removes the nodes. Their weights go to their nearest surviving ancestors and their motion to their descendants.
/// Vertices keep their order.
void fold_joints(Model& model, std::span<const int> nodes);

}  // namespace gg::fit
