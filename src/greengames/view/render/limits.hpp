#pragma once

namespace gg::view {

// The longest sides, in pixels.
inline constexpr int largest_picture = 8192;
inline constexpr int largest_texture = 4096;  ///< A larger one is drawn reduced.

// Past either of these, the lamps that are farthest from what the camera looks at are left out.
inline constexpr int most_lamps = 255;
inline constexpr int most_lamps_in_one_place = 16;

}  // namespace gg::view
