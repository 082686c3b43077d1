#pragma once

#include <cstddef>

namespace gg::contract {

/// Twice the accessors that fit in the largest model. Each entry of a list takes memory, however short its text.
inline constexpr std::size_t longest_list = 100'000;

/// Accessors may overlap, so a small file can ask for its bytes to be read any number of times. This allows each byte
/// of the largest model to be read 16 times.
inline constexpr std::size_t max_values_read = std::size_t{1} << 25;

// A profile for other engines has room for larger files, so under it both grow with the file.
inline constexpr std::size_t bytes_per_list_entry = 20;
inline constexpr std::size_t values_read_per_byte = 16;

}  // namespace gg::contract
