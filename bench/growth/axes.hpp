#pragma once

#include <span>

#include "bench/support/side_by_side.hpp"
#include "support/environment.hpp"

namespace gg::bench {

/// One way in which an input can be large.
struct Axis {
  const char* name;
  int large;  ///< Already past any limit that would start a further step.
  /// Writes an input with that much of it, and little of anything else.
  std::function<void(test::Scratch& folder, int amount)> write;
  Command arguments;  ///< For `greengames`, which is run in that folder.
};

[[nodiscard]] std::vector<Axis> all_axes();

}  // namespace gg::bench
