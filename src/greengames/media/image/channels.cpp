#include "greengames/media/image/channels.hpp"

#include <algorithm>
#include <utility>

namespace gg::media {

void copy_channel(const Bitmap& source, Channel from, Bitmap& target, Channel to, const Host& host) {
  const int width = std::max(source.width, target.width), height = std::max(source.height, target.height);
  const auto is_small = [&](const Bitmap& bitmap) { return bitmap.width < width || bitmap.height < height; };
  if (is_small(target)) target = resize(target, width, height, ImageRole::data, host);
  const Bitmap enlarged = is_small(source) ? resize(source, width, height, ImageRole::data, host) : Bitmap();
  const Bytes& values = is_small(source) ? enlarged.rgba : source.rgba;
  for (std::size_t at = 0; at < values.size(); at += 4) {
    target.rgba[at + std::to_underlying(to)] = values[at + std::to_underlying(from)];
  }
}

Bitmap white_pixel() {
  Bitmap white(1, 1);
  white.rgba.assign(4, 255);
  return white;
}

}  // namespace gg::media
