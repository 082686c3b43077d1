#pragma once

#include "greengames/convert/change.hpp"
#include "greengames/core/host.hpp"

namespace gg::convert {

struct Texture {
  Bytes bytes;
  media::ImageFormat format = media::ImageFormat::png;
  media::Size source_size;
  media::Size size;
  std::vector<Change> changes;  ///< Empty where the file keeps its bytes.
};

/// Makes an image file a PNG, JPEG or WebP within both limits, losing as little as it can. Throws as
/// `media::decode_image` does, naming `file`, and GB857 where no image is small enough. A TIFF needs `host.helpers`.
[[nodiscard]] Texture to_texture(Bytes source, const std::string& file, std::uint64_t most_bytes, int most_side,
                                 const Host& host = {});

}  // namespace gg::convert
