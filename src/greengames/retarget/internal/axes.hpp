#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::retarget {

/// A bone of the model at rest, and its counterpart. One without a counterpart keeps the defaults.
struct RestPair {
  int anchor = none;     ///< The nearest paired ancestor, which comes earlier.
  Transform own, other;  ///< In the world.
};

/// For each pair, the turn that leads from the counterpart's local axes to the bone's own. All are the identity where
/// the skeletons agree on their axes, which shows by each bone finding its children in the same local direction.
/// Otherwise they follow from the rest poses, once the model's limbs are swung to point as the source's do.
[[nodiscard]] std::vector<quat> find_axis_changes(std::span<const RestPair> pairs);

}  // namespace gg::retarget
