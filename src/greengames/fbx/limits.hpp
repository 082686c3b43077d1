#pragma once

#include "greengames/core/limits.hpp"

/// Beside the limits on every source, a file past one of these is refused.
namespace gg::fbx {

inline constexpr std::size_t most_nested_records = 64;
inline constexpr std::size_t most_nested_nodes = 1'000;
inline constexpr std::size_t most_objects = 5'000'000;
inline constexpr std::size_t most_layers = 256;           ///< In one take.
inline constexpr std::size_t most_clusters = 65'000;      ///< In one skin.
inline constexpr std::size_t most_take_seconds = 36'000;  ///< Ten hours.

// So much, and so much more for each byte of the file.
inline constexpr std::uint64_t least_array_bytes = 32 * limits::mebibyte;  ///< Once decompressed.
inline constexpr std::uint64_t array_bytes_per_byte = 64;
inline constexpr std::uint64_t least_steps = 1'000'000;  ///< Polygon corners and animation samples.
inline constexpr std::uint64_t steps_per_byte = 8;

}  // namespace gg::fbx
