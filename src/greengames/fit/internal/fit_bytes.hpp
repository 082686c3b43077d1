#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Compacts a model that meets every other limit, and writes it. While the file is too large, it first lowers the
/// images, then coarsens keys and geometry by equal errors. Where that is not enough, the result is the smallest made.
[[nodiscard]] Fitted fit_bytes(Model model, Job& job);

}  // namespace gg::fit
