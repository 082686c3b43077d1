#pragma once

#include "greengames/media/tiff/tiff.hpp"
#include "greengames/sources/helper_protocol.hpp"

namespace gg::tiff {

/// The job of `Helper::image`, from a request to its answer. It opens no file.
[[nodiscard]] inline Bytes answer(ByteView request) {
  return sources::answer_request(request, [](const sources::HelperRequest& asked, ByteView content) {
    return sources::HelperResult{.image = media::encode_tga(media::decode_tiff(content, asked.file))};
  });
}

}  // namespace gg::tiff
