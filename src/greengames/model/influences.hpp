#pragma once

#include "greengames/model/model.hpp"

namespace gg {

/// Keeps the four strongest of a vertex's influences.
struct Influences {
  glm::u16vec4 joints{0};
  vec4 weights{0};

  /// Adds to the joint's weight, or else displaces the weakest influence if that is weaker.
  void add(std::uint16_t joint, float weight);
  /// Sorts by descending weight and scales the sum to one. False where there is no weight at all.
  bool normalize();
};

}  // namespace gg
