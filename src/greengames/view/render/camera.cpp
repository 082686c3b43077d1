#include "greengames/view/render/camera.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace gg::view {

mat3 Camera::axes() const {
  const float turn = glm::radians(yaw), rise = glm::radians(pitch);
  const vec3 right(std::cos(turn), 0, -std::sin(turn));
  const vec3 back(std::sin(turn) * std::cos(rise), std::sin(rise), std::cos(turn) * std::cos(rise));
  return {right, glm::cross(back, right), back};
}

float Camera::height_at_target() const { return 2 * distance * std::tan(glm::radians(field_of_view) / 2); }

mat4 Camera::clip_from_world(float aspect) const {
  const float nearest = distance / 50, half = height_at_target() / 2;
  return (orthographic ? glm::ortho(-half * aspect, half * aspect, -half, half, nearest, 2 * distance)
                       : glm::infinitePerspective(glm::radians(field_of_view), aspect, nearest)) *
         glm::translate(mat4(glm::transpose(axes())), -eye());
}

void Camera::frame(std::span<const vec3> points, float aspect, float fill) {
  if (points.empty()) return;
  const mat3 basis = axes();
  const vec2 slope = vec2(aspect, 1) * std::tan(glm::radians(field_of_view) / 2) * fill;
  // Each side of the view is pushed in until it touches a point; opposite sides then meet where the eye must be.
  Box seen;
  vec2 high(-std::numeric_limits<float>::infinity()), low(std::numeric_limits<float>::infinity());
  for (const vec3 point : points) {
    const vec3 local = point * basis;
    seen.add(local);
    high = glm::max(high, vec2(local) + slope * local.z);
    low = glm::min(low, vec2(local) - slope * local.z);
  }
  const vec2 eye_depth = (high - low) / (2.F * slope);
  const float depth = seen.centre().z;
  target = basis * vec3((high + low) / 2.F, depth);
  distance = seen.diagonal() > 0 ? std::max(std::max(eye_depth.x, eye_depth.y) - depth, seen.size().z * 0.55F) : 1;
}

}  // namespace gg::view
