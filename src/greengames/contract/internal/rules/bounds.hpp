#pragma once

#include <cstddef>

namespace gg::contract {

/// Twice the accessors that fit in the largest model. Each entry of a list takes memory, however short its text.
inline constexpr std::size_t longest_list = 100'000;

/// Accessors may overlap, so a small file can ask for its bytes to be read any number of times. This allows each byte
/// of the largest model to be read 16 times.
inline constexpr std::size_t max_values_read = std::size_t{1} << 25;

}  // namespace gg::contract
