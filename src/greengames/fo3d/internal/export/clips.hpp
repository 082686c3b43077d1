#pragma once

#include <span>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/internal/wardrobe.hpp"

namespace gg::fo3d {

/// The clips of a flattened outfit. `nodes` has the node of each of the outfit's joints, or `none` for a shared one.
[[nodiscard]] std::vector<Clip> flatten_clips(const Wardrobe& wardrobe, const Outfit& outfit,
                                              std::span<const int> nodes, Diagnostics& log);

}  // namespace gg::fo3d
