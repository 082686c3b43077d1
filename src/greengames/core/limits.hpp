#pragma once

#include <cstddef>
#include <cstdint>

/// The bounds on what every reader accepts.
namespace gg::limits {

inline constexpr std::size_t mebibyte = 1 << 20;

inline constexpr std::size_t id_length = 48;  ///< Also of clip names.

// Sources, before they are fitted.
inline constexpr std::uint64_t source_bytes = 1024 * mebibyte;  ///< Each file.
inline constexpr std::size_t source_triangles = 20'000'000;     ///< As drawn.
inline constexpr std::size_t source_nodes = 200'000;
inline constexpr std::size_t source_keys = 50'000'000;  ///< In all clips together.
inline constexpr int source_image_side = 16'384;
/// A compressed source may decode to `expansion_floor` bytes plus `expansion` times its size, up to the ceiling.
inline constexpr std::uint64_t expansion = 400;
inline constexpr std::uint64_t expansion_floor = 64 * mebibyte;
inline constexpr std::uint64_t expansion_ceiling = std::uint64_t{4096} * mebibyte;
inline constexpr std::size_t json_depth = 128;

}  // namespace gg::limits
