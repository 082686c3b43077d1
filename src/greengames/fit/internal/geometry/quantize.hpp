#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Rounds every vertex attribute to the smallest type whose error cannot be seen, then welds and orders the vertices.
/// Skinned positions are scaled into the 16-bit range, which the inverse binds undo; nodes never gain a scale.
/// `model` has the meshes and skins; `motion` is the same model with its clips, which decide the weights' precision.
/// `tolerance` is a fraction of the model's size.
void quantize(Model& model, const Model& motion, float tolerance, Job& job);

}  // namespace gg::fit
