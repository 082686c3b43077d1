#pragma once

#include <span>

#include "greengames/model/math.hpp"

namespace gg::view {

/// A camera that orbits a point. Angles are in degrees.
struct Camera {
  vec3 target{0};
  float yaw = 0;    ///< About Y. At zero the camera is on the +Z side, and so sees a model's front.
  float pitch = 0;  ///< Above the horizon, up to 90.
  float distance = 5;
  float field_of_view = 30;   ///< Vertical.
  bool orthographic = false;  ///< It then sees everything at the scale that perspective gives its target.

  /// The directions of the picture's right, its top and the viewer.
  [[nodiscard]] mat3 axes() const;
  [[nodiscard]] vec3 eye() const { return target + axes()[2] * distance; }
  /// How many units the picture covers from top to bottom, where the target is.
  [[nodiscard]] float height_at_target() const;
  /// It sees from a fiftieth of `distance` to infinity, or if orthographic to twice `distance`.
  [[nodiscard]] mat4 clip_from_world(float aspect) const;

  /// Keeps the direction, and moves so that `points` are centred and take up `fill` of the picture's width or height.
  void frame(std::span<const vec3> points, float aspect, float fill = 0.86F);
};

}  // namespace gg::view
