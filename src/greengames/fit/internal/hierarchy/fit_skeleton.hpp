#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Brings nodes, skins and joints within their limits, by steps that lose nothing where those are enough, and joins
/// moving parts into skins where they make too many primitives. The nodes to keep survive, even if a limit is then
/// missed. The model's nodes have been collapsed.
void fit_skeleton(Model& model, Job& job);

}  // namespace gg::fit
