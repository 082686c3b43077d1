#pragma once

#include "greengames/core/diagnostic.hpp"

namespace gg::game {

inline constexpr std::size_t max_problems_shown = 100;  ///< Of one code in one file.

/// Turns problems that differ only in their line into one that counts them, and likewise those past
/// `max_problems_shown`. The order is kept.
[[nodiscard]] Diagnostics fold_repeats(const Diagnostics& problems);

}  // namespace gg::game
