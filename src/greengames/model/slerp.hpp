#pragma once

#include <cmath>

#include "greengames/model/float4.hpp"

namespace gg {

/// Spherical interpolation between two rotation keys, the short way round.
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
    const Float4 t{1 - fraction, fraction, 0, 0}, squared = t * t;
    // sin(t a) / sin(a), from its series in cos(a) - 1 where four terms reach float precision.
    Float4 weights = 1 + (squared - 16) * (gap_ * (1.F / 36));
    weights = 1 + (squared - 9) * (gap_ * (1.F / 21)) * weights;
    weights = 1 + (squared - 4) * (gap_ * (1.F / 10)) * weights;
    weights = t * (1 + (squared - 1) * (gap_ * (1.F / 3)) * weights);
    if (gap_ < -0.15F) {
      const float angle = std::acos(cosine());
      weights = Float4{std::sin(t[0] * angle), std::sin(t[1] * angle), 0, 0} / std::sin(angle);
    }
    return to_vec4(from_ * weights[0] + to_ * weights[1]);
  }

 private:
  Float4 from_, to_;
  float gap_;
};

}  // namespace gg
