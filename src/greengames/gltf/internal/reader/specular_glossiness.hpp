#pragma once

#include "greengames/media/image/image.hpp"
#include "greengames/model/math.hpp"

namespace gg::gltf {

struct MetallicColor {
  vec3 base_color;
  float metallic;
};

/// The metallic-roughness inputs that reflect the same light as a diffuse and a specular colour. All are linear.
[[nodiscard]] MetallicColor to_metallic(vec3 diffuse, vec3 specular);

struct MetallicMaps {
  media::Bitmap base_color;
  media::Bitmap metallic_roughness;
};

/// The same for each pixel of two maps, times their factors. The second of each pair has the glossiness as alpha.
[[nodiscard]] MetallicMaps to_metallic(const media::Bitmap& diffuse, vec4 diffuse_factor, const media::Bitmap& specular,
                                       vec4 specular_factor, const Host& host);

}  // namespace gg::gltf
