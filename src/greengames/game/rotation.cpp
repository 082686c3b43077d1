#include "greengames/game/rotation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/libm/libm.hpp"

namespace gg::game {
namespace {

constexpr double degree = std::numbers::pi / 180;

quat about(vec3 axis, double degrees) {
  return degrees == 0 ? quat(1, 0, 0, 0) : libm::turn<quat>(axis, degrees * degree);
}

}  // namespace

float within_turns(double degrees) {
  constexpr double most_kept = 100'000;
  return static_cast<float>(std::abs(degrees) <= most_kept ? degrees : std::fmod(degrees, 360));
}

quat to_orientation(vec3 degrees) {
  return about({0, 1, 0}, degrees.y) * about({1, 0, 0}, degrees.x) * about({0, 0, 1}, degrees.z);
}

vec3 to_degrees(quat orientation) {
  const double x = orientation.x;
  const double y = orientation.y;
  const double z = orientation.z;
  const double w = orientation.w;
  // The rotation's matrix holds each angle's sine and cosine; those of Y and Z are multiplied by X's cosine.
  const double sin_x = 2 * (w * x - y * z);
  const double sin_y = 2 * (x * z + w * y);
  const double cos_y = w * w - x * x - y * y + z * z;
  const double cos_x = std::sqrt(sin_y * sin_y + cos_y * cos_y);
  const auto angle = [](double sine, double cosine) { return static_cast<float>(libm::atan2(sine, cosine) / degree); };
  if (cos_x < 1e-5) {  // Y and Z then turn about one line, so Y takes it all.
    return {angle(sin_x, cos_x), angle(2 * (w * y - x * z), w * w + x * x - y * y - z * z), 0};
  }
  return {angle(sin_x, cos_x), angle(sin_y, cos_y), angle(2 * (x * y + w * z), w * w - x * x + y * y - z * z)};
}

float turned_towards(float facing, vec2 direction, float most) {
  const double wanted = libm::atan2(static_cast<double>(direction.x), static_cast<double>(direction.y));
  return facing + std::clamp(static_cast<float>(std::remainder(wanted - facing, 2 * std::numbers::pi)), -most, most);
}

}  // namespace gg::game
