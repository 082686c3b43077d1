#pragma once

#include <bit>

#include "greengames/model/math.hpp"

namespace gg {

/// Four floats that the compiler keeps in one register, for inner loops where `vec4` would be taken apart.
using Float4 [[gnu::vector_size(16)]] = float;

[[nodiscard]] inline Float4 to_float4(const vec4& vector) { return std::bit_cast<Float4>(vector); }
[[nodiscard]] inline vec4 to_vec4(Float4 lanes) { return std::bit_cast<vec4>(lanes); }

[[nodiscard]] inline float dot4(Float4 a, Float4 b) {
  const Float4 products = a * b, pairs = products + __builtin_shufflevector(products, products, 2, 3, 0, 1);
  return pairs[0] + pairs[1];
}

}  // namespace gg
