#include "greengames/view/outfit/engine_view.hpp"

namespace gg::view::engine {
namespace {

/// How far back a shadow falls for each unit of height.
constexpr float shadow_lean = 0.2549F;
/// Narrow, so that the eye is far from all that it sees.
constexpr Camera tilted{.pitch = tilt_degrees, .field_of_view = 1, .orthographic = true};

}  // namespace

Box extent_of(std::span<const vec3> points, bool shadows) {
  const mat3 axes = tilted.axes();
  Box extent;
  for (const vec3 point : points) {
    extent.add(point * axes);
    if (shadows && point.y > 0) extent.add(vec3(point.x, 0, point.z - point.y * shadow_lean) * axes);
  }
  return extent.empty() ? Box{vec3(0), vec3(0)} : extent;
}

Camera camera(vec2 size, vec2 anchor, float scale) {
  Camera result = tilted;
  result.target = result.axes() * vec3((size / 2.F - anchor) * vec2(1, -1) / scale, 0);
  result.distance *= size.y / scale / result.height_at_target();
  return result;
}

vec2 centring_anchor(const Box& extent, vec2 size, float scale) {
  return glm::round(size / 2.F - vec2(extent.centre()) * vec2(1, -1) * scale);
}

void set_ground(RenderScene& scene, const Box& box, bool shadows) {
  if (box.diagonal() == 0) return;
  const float reach = box.diagonal() + glm::length(box.centre());
  scene.to_sun = glm::normalize(vec3(0, 1, shadow_lean));
  scene.floor = {.centre = {0, -reach / 1000, 0}, .radius = 4 * reach};
  scene.shadow_centre = box.centre();
  scene.shadow_radius = shadows ? box.diagonal() * 0.75F : 0;
}

}  // namespace gg::view::engine
