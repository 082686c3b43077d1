#include "greengames/sources/image.hpp"

#include "greengames/media/image/image.hpp"
#include "greengames/sources/helper_protocol.hpp"

namespace gg::sources {

Bytes decodable_image(Bytes bytes, const std::string& file, const Host& host) {
  if (!media::is_tiff(bytes)) return bytes;
  return ask_helper(Helper::image, {.file = file}, bytes, host).image;
}

}  // namespace gg::sources
