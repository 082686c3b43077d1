#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Splits each clip that is too long into equal, numbered parts. Each part starts in the pose where the last ended.
void split_long_clips(Model& model, Job& job);

}  // namespace gg::fit
