#include <algorithm>
#include <numbers>

#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {
namespace {

float number_above(float least, Json value, float fallback) {
  const float number = number_or(value, fallback);
  return number > least ? number : fallback;
}

}  // namespace

Camera read_camera(Json definition) {
  Camera camera{text_of(definition["name"]), definition["type"].string() == "orthographic"};
  const Json lens = definition[camera.orthographic ? "orthographic" : "perspective"];
  if (camera.orthographic) {
    camera.half_size = {number_or(lens["xmag"], 1), number_or(lens["ymag"], 1)};
    for (int axis = 0; axis < 2; ++axis) camera.half_size[axis] += camera.half_size[axis] == 0 ? 1 : 0;
    camera.near_plane = number_above(0, lens["znear"], 0);
    camera.far_plane = number_above(camera.near_plane, lens["zfar"], 2 * camera.near_plane + 1000);
  } else {
    camera.field_of_view = number_above(0, lens["yfov"], 0.8F);
    camera.aspect = number_above(0, lens["aspectRatio"], 0);
    camera.near_plane = number_above(0, lens["znear"], 0.01F);
    camera.far_plane = number_above(camera.near_plane, lens["zfar"], 0);
  }
  return camera;
}

Light read_light(Json definition) {
  const std::string type = text_of(definition["type"]);
  Light light{text_of(definition["name"])};
  light.color = glm::clamp(vector_or(definition["color"], vec3(1)), 0.F, 1.F);
  light.intensity = std::max(number_or(definition["intensity"], 1), 0.F);
  if (type == "directional") {
    light.kind = LightKind::directional;
    return light;
  }
  light.range = number_above(0, definition["range"], 0);
  if (type != "spot") return light;
  // The float nearest to a right angle is over it.
  const float right_angle = std::nextafter(std::numbers::pi_v<float> / 2, 0.F);
  light.kind = LightKind::spot;
  light.outer_angle =
      std::min(number_above(0, definition["spot"]["outerConeAngle"], std::numbers::pi_v<float> / 4), right_angle);
  light.inner_angle =
      std::min(number_above(0, definition["spot"]["innerConeAngle"], 0), std::nextafter(light.outer_angle, 0.F));
  return light;
}

}  // namespace gg::gltf
