#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// The model's clips with fewer and shorter keys. Clip lengths, the end keys of moving tracks, and steps are kept.
/// No vertex moves farther than `tolerance` times the size of what moves, as measured on the posed hierarchy.
[[nodiscard]] std::vector<Clip> reduce_keys(const Model& model, float tolerance, Job& job);

}  // namespace gg::fit
