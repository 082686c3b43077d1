#pragma once

#include <string>

#include "greengames/core/bytes.hpp"
#include "greengames/core/host.hpp"

namespace gg::sources {

/// An image file in a format that `media::decode_image` takes. A TIFF becomes a TGA, which needs `host.helpers` (GB804)
/// and throws as that call does. Any other file stays as it is. `file` is for messages.
[[nodiscard]] Bytes decodable_image(Bytes bytes, const std::string& file, const Host& host);

}  // namespace gg::sources
