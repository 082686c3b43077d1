#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "greengames/model/math.hpp"

namespace gg {

/// Finds whether a model lies so far from its origin that floats would lose its shape, as scans in map coordinates do.
/// A reader adds the points, or the corners of their boxes, as they stand in the world, in metres. It then takes
/// `offset()` off them before it rounds them to floats, and states it in `Model::removed_offset`.
class FarOrigin {
 public:
  void add(glm::dvec3 point) {
    min_ = glm::min(min_, point);
    max_ = glm::max(max_, point);
  }

  void add(const FarOrigin& more) {
    min_ = glm::min(min_, more.min_);
    max_ = glm::max(max_, more.max_);
  }

  /// The centre of the points' box where they are that far out, and otherwise zero.
  [[nodiscard]] glm::dvec3 offset() const {
    const glm::dvec3 centre = (min_ + max_) / 2.0;
    const double size = glm::length(max_ - min_), distance = glm::length(centre);
    if (!std::isfinite(size + distance)) return glm::dvec3(0);
    const bool loses_shape = size > 0 && distance > lossy_sizes * size;
    const bool loses_detail = distance > std::max(lossy_metres, gainful_sizes * size);
    return loses_shape || loses_detail ? centre : glm::dvec3(0);
  }

 private:
  static constexpr double lossy_sizes = 1024;    // So many sizes away, a float's step is 0.01% of the size.
  static constexpr double lossy_metres = 65536;  // From here on, a float's step is 8 mm or more.
  static constexpr double gainful_sizes = 16;    // Nearer than this, centring would win few digits.

  glm::dvec3 min_{std::numeric_limits<double>::infinity()};
  glm::dvec3 max_{-std::numeric_limits<double>::infinity()};
};

}  // namespace gg
