#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace gg::fit {

/// The largest power of two that is at most `size`, which is positive or zero.
[[nodiscard]] inline float grid_within(float size) {
  constexpr std::uint32_t exponent_bits = 0x7f800000;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(size) & exponent_bits);
}

/// Rounds to multiples of a power of two, which clears low bits so that a package compresses better.
template <class Vector>
[[nodiscard]] Vector on_grid(Vector vector, float grid) {
  constexpr float whole_from = 0x1p23F;
  for (int i = 0; i < Vector::length(); ++i) {
    const float steps = vector[i] / grid;
    if (std::abs(steps) < whole_from)
      vector[i] = static_cast<float>(static_cast<int>(steps + std::copysign(0.5F, steps))) * grid;
  }
  return vector;
}

}  // namespace gg::fit
