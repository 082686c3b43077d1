#pragma once

#include "greengames/model/math.hpp"

namespace gg::gltf {

struct MetallicColor {
  vec3 base_color;
  float metallic;
};

/// The metallic-roughness inputs that reflect the same light as a diffuse and a specular colour. All are linear.
[[nodiscard]] MetallicColor to_metallic(vec3 diffuse, vec3 specular);

}  // namespace gg::gltf
