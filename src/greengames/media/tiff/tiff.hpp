#pragma once

#include <string>

#include "greengames/media/image/image.hpp"

namespace gg::media {

/// Decodes the first image of a TIFF file, upright. Throws as `decode_image` does.
[[nodiscard]] Bitmap decode_tiff(ByteView file, const std::string& name);

}  // namespace gg::media
