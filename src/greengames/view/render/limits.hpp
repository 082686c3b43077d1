#pragma once

/// The longest sides, in pixels.
namespace gg::view {

inline constexpr int largest_picture = 8192;
inline constexpr int largest_texture = 4096;  ///< A larger one is drawn reduced.

}  // namespace gg::view
