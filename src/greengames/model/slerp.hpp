#pragma once

#include <cmath>

#include "greengames/model/float4.hpp"

namespace gg {

/// Spherical interpolation between two rotation keys, the short way round.
///
/// Poses decide bytes, so it uses only exactly rounded arithmetic. The weight of a key, sin(t a) / sin(a), comes from
/// its series in cos(a) - 1. An arc too long for four terms is first halved, at the normalised sum of its ends.
class Slerp {
 public:
  Slerp(const vec4& from, const vec4& to) : from_(to_float4(from)), to_(to_float4(to)) {
    const float cosine = dot4(from_, to_);
    if (cosine < 0) to_ = -to_;
    gap_ = std::abs(cosine) - 1;
  }

  /// Of half the angle between the keys.
  [[nodiscard]] float cosine() const { return gap_ + 1; }

  [[nodiscard]] vec4 at(float fraction) const {
    Float4 from = from_, to = to_;
    float gap = gap_;
    while (gap < -0.15F) {
      const float half_cosine = std::sqrt(1 + gap / 2);
      const Float4 middle = (from + to) / (2 * half_cosine);
      const bool late = fraction >= 0.5F;
      (late ? from : to) = middle;
      fraction = 2 * fraction - (late ? 1.F : 0.F);
      gap = half_cosine - 1;
    }
    const Float4 t{1 - fraction, fraction, 0, 0}, squared = t * t;
    Float4 weights = 1 + (squared - 16) * (gap * (1.F / 36));
    weights = 1 + (squared - 9) * (gap * (1.F / 21)) * weights;
    weights = 1 + (squared - 4) * (gap * (1.F / 10)) * weights;
    weights = t * (1 + (squared - 1) * (gap * (1.F / 3)) * weights);
    return to_vec4(from * weights[0] + to * weights[1]);
  }

 private:
  Float4 from_, to_;
  float gap_;
};

}  // namespace gg
