#pragma once

#include <cstdint>

/// Beside the limits on every source, a file past one of these is refused.
namespace gg::obj {

inline constexpr std::uint64_t most_statements = 4'000'000;  ///< That change the group, material or smoothing.

// Cutting polygons into triangles may take this many steps, and this many more for each byte of the file.
inline constexpr std::uint64_t least_steps = 100'000'000;
inline constexpr std::uint64_t steps_per_byte = 50;

}  // namespace gg::obj
