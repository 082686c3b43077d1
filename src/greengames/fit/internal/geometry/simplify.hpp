#pragma once

#include "greengames/fit/internal/step.hpp"

/// Both steps leave the numbers of materials and images alone.
namespace gg::fit {

/// Brings the drawn triangles down to `most`, taking them wherever that changes shape, shading, texture and skinning
/// least. UV seams give way only where they would stall it or cost much more error. Meshes stop being shared.
void simplify_to_count(Model& model, std::size_t most, Job& job);

/// Removes the triangles that can go within `tolerance`, a fraction of the model's size. Shared meshes stay shared.
void simplify_to_error(Model& model, float tolerance, Job& job);

}  // namespace gg::fit
