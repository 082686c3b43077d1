#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Brings materials, primitives and the number of images within their limits, stopping at the first of these that is
/// enough: colours moved to vertices, occlusion packed with roughness, palettes and atlases, maps on further UV sets
/// dropped, and drawing states made alike. It also takes out the effects that the profile lacks.
void fit_materials(Model& model, Job& job);

}  // namespace gg::fit
