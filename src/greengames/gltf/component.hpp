#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "greengames/model/float4.hpp"

/// glTF's number types, and the values that its normalised integers can hold.
namespace gg::gltf {

enum class Component : int { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

template <class Code>
inline constexpr Component component_of = std::is_same_v<Code, std::int8_t>     ? Component::int8
                                          : std::is_same_v<Code, std::uint8_t>  ? Component::uint8
                                          : std::is_same_v<Code, std::int16_t>  ? Component::int16
                                          : std::is_same_v<Code, std::uint16_t> ? Component::uint16
                                          : std::is_same_v<Code, std::uint32_t> ? Component::uint32
                                                                                : Component::float32;

/// Calls `visit` with a value of the C++ type that `component` names.
void with_type(Component component, const auto& visit) {
  switch (component) {
    case Component::int8:
      return visit(std::int8_t{});
    case Component::uint8:
      return visit(std::uint8_t{});
    case Component::int16:
      return visit(std::int16_t{});
    case Component::uint16:
      return visit(std::uint16_t{});
    case Component::uint32:
      return visit(std::uint32_t{});
    case Component::float32:
      return visit(float{});
  }
}

/// The code that stands for 1.
template <class Code>
inline constexpr float full_code = static_cast<float>(std::numeric_limits<Code>::max());

template <class Code>
[[nodiscard]] float from_normalized(Code code) {
  return std::max(static_cast<float>(code) / full_code<Code>, -1.F);
}

template <class Code>
[[nodiscard]] Code to_normalized(float value) {
  const float scaled = std::min(std::max(value, std::is_signed_v<Code> ? -1.F : 0.F), 1.F) * full_code<Code>;
  return static_cast<Code>(static_cast<int>(scaled + std::copysign(0.5F, scaled)));
}

/// The nearest vector that the writer stores as `Code`s.
template <class Code, class Vector>
[[nodiscard]] Vector snapped(const Vector& vector) {
  using Int4 [[gnu::vector_size(16)]] = int;
  constexpr float least = std::is_signed_v<Code> ? -1 : 0;
  Float4 lanes{};
  for (int i = 0; i < Vector::length(); ++i) lanes[i] = vector[i];
  lanes = (lanes < least ? least : lanes > 1 ? 1 : lanes) * full_code<Code>;
  const Int4 codes = __builtin_convertvector(lanes + (lanes < 0 ? -0.5F : 0.5F), Int4);
  return Vector(to_vec4(__builtin_convertvector(codes, Float4) / full_code<Code>));
}

}  // namespace gg::gltf
