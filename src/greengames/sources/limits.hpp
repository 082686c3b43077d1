#pragma once

#include "greengames/core/limits.hpp"

/// The bounds on the files that a model names, and on helpers.
namespace gg::limits {

inline constexpr std::uint64_t material_file_bytes = 16 * mebibyte;
/// In a search by name. A model may lie in a folder that holds a whole home or disk.
inline constexpr std::uint64_t searched_entries = 200'000;

// A helper's process may take this much memory and processor time, and more for each byte of its file.
inline constexpr std::uint64_t helper_bytes = 200'000'000;
inline constexpr std::uint64_t helper_bytes_ceiling = 16'000'000'000;
inline constexpr std::uint64_t helper_seconds = 10;
inline constexpr std::uint64_t helper_file_bytes_per_second = 1'000'000;
/// The densest format, binary PLY, needs about a quarter of this.
inline constexpr std::uint64_t assimp_memory_per_byte = 100;
/// Decoded samples are up to about 300 times the size of a low-rate Opus file, and their vector grows by doubling.
inline constexpr std::uint64_t sound_memory_per_byte = 1000;
/// A blank TIFF deflates to a thousandth, and its pixels are held up to four times on their way out.
inline constexpr std::uint64_t image_memory_per_byte = 16'000;

}  // namespace gg::limits
