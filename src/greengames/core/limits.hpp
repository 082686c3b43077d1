#pragma once

#include <cstddef>
#include <cstdint>

/// The limits of GreenGames Format 1, and the bounds on what our readers accept. docs/limits.md lists them.
namespace gg::limits {

inline constexpr std::size_t mebibyte = 1 << 20;

/// The decimal reading of a size limit. The importer aims below it, so that its output passes under either reading.
[[nodiscard]] constexpr std::size_t decimal(std::size_t limit) { return limit / mebibyte * 1'000'000; }

// One model.
inline constexpr std::size_t model_bytes = 2 * mebibyte;
inline constexpr std::size_t model_triangles = 20'000;
inline constexpr std::size_t nodes = 256;
inline constexpr std::size_t primitives = 32;
inline constexpr std::size_t materials = 16;
inline constexpr std::size_t images = 8;
inline constexpr std::size_t skins = 4;
inline constexpr std::size_t joints = 64;  ///< In each skin.
inline constexpr std::size_t clips = 32;
inline constexpr float clip_seconds = 30;
inline constexpr std::size_t min_hull_points = 4;
inline constexpr std::size_t hull_points = 32;

// Any asset.
inline constexpr std::size_t id_length = 48;  ///< Also of clip names.
inline constexpr int image_side = 1024;
inline constexpr std::size_t texture_bytes = mebibyte;
inline constexpr std::size_t sound_bytes = mebibyte;

// One game.
inline constexpr std::size_t models = 64;
inline constexpr std::size_t textures = 64;
inline constexpr std::size_t sounds = 32;
inline constexpr std::size_t asset_bytes = 12 * mebibyte;
inline constexpr std::size_t package_bytes = 5 * mebibyte;
inline constexpr std::size_t unpacked_bytes = 20 * mebibyte;
inline constexpr std::size_t scene_triangles = 150'000;
inline constexpr std::size_t model_pieces = 300;
inline constexpr std::size_t sounds_per_second = 30;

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
