#include "greengames/fbx/internal/material/placement.hpp"

#include <glm/gtc/quaternion.hpp>

#include "greengames/fbx/internal/scene/transform.hpp"

namespace gg::fbx {
namespace {

dvec3 reciprocal_or_one(dvec3 scale) {
  for (int axis = 0; axis < 3; ++axis) scale[axis] = scale[axis] == 0 ? 1 : 1 / scale[axis];
  return scale;
}

/// OSL's bitmaps shift, turn and then tile. Arnold's image has names of its own.
dmat4 shader_placement(const Properties& texture, const std::string& prefix) {
  const auto number = [&](const char* name, double fallback) { return texture.number(prefix + name, fallback); };
  const auto vector = [&](const char* name, double fallback) { return texture.vector(prefix + name, dvec3(fallback)); };
  if (texture.states(prefix + "sscale")) {
    return Trs{.translation = {number("soffset", 0), number("toffset", 0), 0},
               .scale = {number("sscale", 1), number("tscale", 1), 1}}
        .matrix();
  }
  const dvec3 centre = vector("RotCenter", 0.5);
  const dquat turn = from_euler({0, 0, number("Rotate", 0)});
  return Trs{.scale = vector("Tiling", 1) * reciprocal_or_one(vector("Scale", 1))}.matrix() *
         Trs{centre - turn * (vector("Offset", 0) + centre), turn}.matrix();
}

dmat4 placement_in_space(const ObjectGraph& document, int object, const Properties& texture) {
  if (const std::string_view file = file_property(document.record(object)); !file.empty()) {
    return shader_placement(texture, std::string(file.substr(0, file.rfind('|') + 1)));
  }
  const dvec3 shift = texture.vector("Translation", dvec3(0)), angles = texture.vector("Rotation", dvec3(0)),
              scale = texture.vector("Scaling", dvec3(1));
  // Old Blender scales about the image's middle. Since then it writes negated radians, and one over the scale.
  if (document.from_old_blender()) return Trs{.translation = shift + 0.5 * (1.0 - scale), .scale = scale}.matrix();
  if (document.from_blender()) return Trs{shift, from_euler(-glm::degrees(angles)), reciprocal_or_one(scale)}.matrix();
  const dvec3 turn_about = texture.vector("TextureRotationPivot", dvec3(0));
  const dvec3 scale_about = texture.vector("TextureScalingPivot", dvec3(0));
  const dquat turn = from_euler(angles);
  return Trs{shift + turn_about + turn * (scale_about * (1.0 - scale) - turn_about), turn, scale}.matrix();
}

}  // namespace

std::string_view file_property(const Record& texture) {
  for (const Record& property : texture["Properties70"]) {
    const std::string_view name = property.value().text();
    if (name.ends_with("|Filename") || name.ends_with("|filename")) return name;
  }
  return {};
}

mat3 uv_placement(const ObjectGraph& document, int texture) {
  const Properties properties = document.properties(texture);
  const dmat4 m = placement_in_space(document, texture, properties);
  const int u = properties.flag("UVSwap", false) ? 1 : 0;
  return {vec3(m[u].x, m[u].y, 0), vec3(m[1 - u].x, m[1 - u].y, 0), vec3(m[3].x, m[3].y, 1)};
}

}  // namespace gg::fbx
