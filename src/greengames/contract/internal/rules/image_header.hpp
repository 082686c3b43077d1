#pragma once

#include "greengames/media/image/image.hpp"

namespace gg::contract {

/// Whether everything before the pixels of a probed image is in order. A JPEG must also be grey or of three channels.
[[nodiscard]] bool has_sound_header(ByteView file, media::ImageFormat format);

}  // namespace gg::contract
