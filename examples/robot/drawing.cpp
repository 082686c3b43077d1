#include "drawing.hpp"

#include <array>
#include <cmath>

#include "greengames/media/image/image.hpp"

namespace gg::robot {

float noise(int x, int y) { return static_cast<float>(hash_bytes(bytes_of(std::array{x, y})) % 256) / 255; }

Bytes draw_png(int width, int height, vec4 (*paint)(int x, int y)) {
  media::Bitmap bitmap(width, height);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const vec4 color = glm::clamp(paint(x, y), 0.0F, 1.0F);
      for (int channel = 0; channel < 4; ++channel) {
        bitmap.at(x, y)[channel] = static_cast<std::uint8_t>(std::lround(color[channel] * 255));
      }
    }
  }
  return media::encode_png(bitmap);
}

}  // namespace gg::robot
