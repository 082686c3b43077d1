#pragma once

#include "greengames/media/image/image.hpp"

namespace gg::media {

enum class Channel : std::uint8_t { red, green, blue, alpha };

/// Replaces one channel of `target` with one of `source`. Each is first enlarged to the other's width and height.
void copy_channel(const Bitmap& source, Channel from, Bitmap& target, Channel to, const Host& host = {});

/// One opaque white pixel, which `copy_channel` enlarges as it must.
[[nodiscard]] Bitmap white_pixel();

}  // namespace gg::media
