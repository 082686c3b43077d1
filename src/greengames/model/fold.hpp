#pragma once

#include "greengames/model/model.hpp"

/// Folding a parent's transform into its child. Only one without stretch can be, so `outer.scale.x` stands for all
/// three.
namespace gg {

/// `inner`, then `outer`.
[[nodiscard]] Transform folded(const Transform& outer, const Transform& inner);

/// The same for each key of a track, and a spline's tangents.
void fold_into(Track& track, const Transform& outer);

}  // namespace gg
