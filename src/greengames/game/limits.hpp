#pragma once

#include "greengames/core/limits.hpp"

/// The limits of GreenGames Format 1 on all but a model, whose own are `profile::contract`.
namespace gg::limits {

/// The decimal reading of a size limit. The importer aims below it, so that its output passes under either reading.
[[nodiscard]] constexpr std::size_t decimal(std::size_t limit) { return limit / mebibyte * 1'000'000; }

// One asset. A texture's side is limited as that of a model's image is.
inline constexpr std::size_t texture_bytes = mebibyte;
inline constexpr std::size_t sound_bytes = mebibyte;
inline constexpr std::size_t min_hull_points = 4;
inline constexpr std::size_t hull_points = 32;
inline constexpr std::size_t compound_parts = 16;  ///< Our own: the contract has no such collision.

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

// One wardrobe, which is our own addition.
inline constexpr std::size_t wardrobe_layers = 1024;
inline constexpr std::size_t wardrobe_parts = 4096;  ///< Also the values of one layer.

}  // namespace gg::limits
