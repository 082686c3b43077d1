#include <algorithm>
#include <array>

#include "greengames/media/image/image.hpp"
#include "robot.hpp"

namespace gg::robot {
namespace {

constexpr int picture_side = 256;
constexpr int strip_width = 32;

/// In pixels. Each screen has the shape of the part that shows it.
struct Area {
  vec2 corner;
  vec2 size;
};
constexpr Area face_area{{4, 8}, {160, 104}};
constexpr Area badge_area{{176, 32}, {72, 54}};

/// The sRGB colours at the top and bottom of each plain paint.
constexpr std::array<std::array<vec3, 2>, plain_paints> strips{{
    {{{104, 214, 128}, {38, 148, 104}}},
    {{{252, 248, 236}, {212, 208, 198}}},
    {{{150, 162, 178}, {98, 110, 130}}},
    {{{66, 76, 96}, {40, 46, 62}}},
    {{{255, 190, 70}, {240, 116, 40}}},
}};

constexpr vec3 glass(12, 20, 32);
constexpr vec3 glow(110, 240, 255);

/// Negative inside.
float distance_to_rounded_box(vec2 point, vec2 half_size, float radius) {
  const vec2 outside = glm::abs(point) - half_size + radius;
  return glm::length(glm::max(outside, 0.0F)) + std::min(std::max(outside.x, outside.y), 0.0F) - radius;
}

/// `ink` over `color`, where the distance to a shape's edge is negative, with a smooth edge.
vec3 draw(vec3 color, vec3 ink, float distance) {
  return glm::mix(color, ink, std::clamp(0.5F - distance, 0.0F, 1.0F));
}

/// `point` is in pixels from the screen's centre, with Y down.
vec3 face_at(vec2 point) {
  const vec2 mirrored(std::abs(point.x), point.y);
  vec3 color = draw(glass, glow, distance_to_rounded_box(mirrored - vec2(35, -10), {13, 20}, 13));
  color = draw(color, vec3(255), glm::length(vec2(point.x - (point.x < 0 ? -31 : 39), point.y + 19)) - 4.5F);
  color = draw(color, {226, 112, 120}, distance_to_rounded_box(mirrored - vec2(55, 21), {9, 4}, 4));
  const bool within_smile = mirrored.x * 4 < (point.y - 9) * 3;
  const float smile =
      within_smile ? std::abs(glm::length(point - vec2(0, 9)) - 20) : glm::length(mirrored - vec2(12, 25));
  return draw(color, glow, smile - 3);
}

/// A battery that is nearly full.
vec3 badge_at(vec2 point) {
  const float outline = std::abs(distance_to_rounded_box(point + vec2(2, 0), {24, 14}, 5)) - 1.5F;
  vec3 color = draw(glass, glow, std::min(outline, distance_to_rounded_box(point - vec2(25, 0), {3, 5}, 2)));
  for (const float x : {-16.0F, -6.0F, 4.0F})
    color = draw(color, {150, 255, 130}, distance_to_rounded_box(point - vec2(x, 0), {3.5F, 9}, 1.5F));
  return color;
}

vec3 color_at(int x, int y) {
  const vec2 point = vec2(x, y) + 0.5F;
  if (y >= picture_side / 2) {
    const auto& strip = strips[std::min(x / strip_width, plain_paints - 1)];
    return glm::mix(strip[0], strip[1], point.y / picture_side * 2 - 1);
  }
  const auto from_centre = [&](const Area& area) { return point - area.corner - area.size / 2.0F; };
  return point.x < badge_area.corner.x ? face_at(from_centre(face_area)) : badge_at(from_centre(badge_area));
}

}  // namespace

vec2 uv_of(Paint paint, vec2 spot) {
  const Area strip{{(static_cast<float>(paint) + 0.5F) * strip_width, 144}, {0, 96}};
  const Area& area = paint == Paint::face ? face_area : paint == Paint::badge ? badge_area : strip;
  return (area.corner + area.size * spot) / static_cast<float>(picture_side);
}

Bytes paint_texture() {
  media::Bitmap bitmap(picture_side, picture_side);
  for (int y = 0; y < picture_side; ++y) {
    for (int x = 0; x < picture_side; ++x) {
      const vec4 color(color_at(x, y) + 0.5F, 255);
      for (int channel = 0; channel < 4; ++channel)
        bitmap.at(x, y)[channel] = static_cast<std::uint8_t>(color[channel]);
    }
  }
  return media::encode_png(bitmap);
}

}  // namespace gg::robot
