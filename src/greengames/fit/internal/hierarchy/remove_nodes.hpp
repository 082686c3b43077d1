#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Removes nodes that are not joints and draw nothing. A surviving descendant takes over their transforms and motion.
void remove_nodes(Model& model, const std::vector<bool>& removed);

/// Removes up to `count` nodes with nothing drawn or kept at or below them: rig controls first, then unnamed nodes,
/// then the deepest. Returns their names.
std::vector<std::string> remove_idle_nodes(Model& model, const NameSet& keep, std::size_t count);

}  // namespace gg::fit
