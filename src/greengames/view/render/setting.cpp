#include "greengames/view/render/setting.hpp"

namespace gg::view {

Box box_around(std::span<const vec3> points) {
  Box box;
  for (const vec3 point : points) box.add(point);
  return box;
}

void set_floor(RenderScene& scene, const Box& box, bool shadows) {
  if (box.diagonal() == 0) return;
  // A little lower, so that it does not fight with a model that lies flat.
  const float height = box.min.y - box.diagonal() / 500;
  scene.floor = {.centre = {box.centre().x, height, box.centre().z}, .radius = box.diagonal() * 2};
  scene.shadow_centre = box.centre();
  scene.shadow_radius = shadows ? box.diagonal() * 0.6F : 0;
}

void add_line(RenderScene& scene, vec3 from, vec3 to, vec3 color) {
  scene.lines.push_back({from, color});
  scene.lines.push_back({to, color});
}

void add_marker(RenderScene& scene, const mat4& world, float radius, vec3 color) {
  const vec3 centre(world[3]);
  const auto arm = [&](int axis) { return normalize_or(vec3(world[axis]), mat3(1)[axis]) * radius; };
  for (int axis = 0; axis < 3; ++axis) {
    for (const vec2 signs : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
      add_line(scene, centre + arm(axis) * signs.x, centre + arm((axis + 1) % 3) * signs.y, color);
    }
  }
}

}  // namespace gg::view
