#pragma once

#include "greengames/media/image/image.hpp"

namespace gg::media {

/// Whether it has no more colours than a palette holds.
[[nodiscard]] bool has_few_colors(const Bitmap& bitmap);

/// Whether it was drawn pixel by pixel, at this size or before it was enlarged: few colours, which meet in hard edges.
[[nodiscard]] bool is_pixel_art(const Bitmap& bitmap);

/// Whether a file holds pixel art so small that smoothing would smear it. Only a small image is decoded.
[[nodiscard]] bool needs_sharp_pixels(ByteView file);

/// Shrinks to no side over `side`, and mixes no colours. Art that was enlarged keeps every drawn pixel where those fit,
/// for which the result may be smaller than it could be.
[[nodiscard]] Bitmap shrink_pixel_art(const Bitmap& bitmap, int side);

}  // namespace gg::media
