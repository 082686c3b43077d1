#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

enum class Instances { keep, bake };

/// Removes the nodes that never move, baking their transforms into what hangs from them, and merges the meshes that
/// move together: one for each moving node and one for each skin. Joints, animated nodes, attachment points (named
/// nodes with no mesh or child) and nodes in `keep` survive. Nothing changes on screen.
void collapse_nodes(Model& model, const NameSet& keep, Instances instances);

}  // namespace gg::fit
