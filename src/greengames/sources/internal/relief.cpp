#include "greengames/sources/internal/relief.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/model/math.hpp"

namespace gg::sources {

// A normal map's pixels are unit vectors, and in tangent space they all point out of the surface. Grey pixels say
// nothing, since a bake leaves them between its islands.
Relief relief_of(const media::Bitmap& bitmap) {
  const std::size_t pixels = bitmap.rgba.size() / 4;
  std::size_t colored = 0, unit = 0, outward = 0;
  for (std::size_t at = 0; at < bitmap.rgba.size(); at += 4) {
    const int red = bitmap.rgba[at], green = bitmap.rgba[at + 1], blue = bitmap.rgba[at + 2];
    if (std::max({red, green, blue}) - std::min({red, green, blue}) < 24) continue;
    const vec3 vector = vec3(red, green, blue) / 127.5F - 1.F;
    // Some tools leave blue full, whatever the slope.
    const bool is_unit = std::abs(glm::dot(vector, vector) - 1) < 0.4F || blue >= 250;
    ++colored;
    unit += is_unit ? 1 : 0;
    outward += is_unit && blue >= 128 ? 1 : 0;
  }
  if (colored * 50 < pixels || unit * 4 < colored * 3) return Relief::heights;
  return outward * 10 >= unit * 9 ? Relief::tangent_normals : Relief::object_normals;
}

// Sobel's slopes, whose smoothing hides the steps between 8-bit heights.
media::Bitmap normals_of_heights(const media::Bitmap& heights, media::Channel channel, bool tiles) {
  constexpr float depth_in_widths = 0.01F;
  const int width = heights.width, height = heights.height;
  const float steepness = depth_in_widths * static_cast<float>(width) / (8 * 255);
  const auto beside = [&](int at, int size) { return tiles ? (at + size) % size : std::clamp(at, 0, size - 1); };
  const auto level = [&](int x, int y) -> int { return heights.at(x, y)[std::to_underlying(channel)]; };

  media::Bitmap normals(width, height);
  bool slopes = false;
  for (int y = 0; y < height; ++y) {
    const int above = beside(y - 1, height), below = beside(y + 1, height);
    for (int x = 0; x < width; ++x) {
      const int left = beside(x - 1, width), right = beside(x + 1, width);
      const auto column = [&](int at) { return level(at, above) + 2 * level(at, y) + level(at, below); };
      const auto row = [&](int at) { return level(left, at) + 2 * level(x, at) + level(right, at); };
      const vec2 fall(column(left) - column(right), row(below) - row(above));  // Green points up the image.
      slopes |= fall != vec2(0);
      const vec3 normal = glm::normalize(vec3(fall * steepness, 1));
      std::uint8_t* pixel = normals.at(x, y);
      for (int axis = 0; axis < 3; ++axis) pixel[axis] = static_cast<std::uint8_t>(normal[axis] * 127.5F + 128);
      pixel[3] = 255;
    }
  }
  return slopes ? normals : media::Bitmap();
}

}  // namespace gg::sources
