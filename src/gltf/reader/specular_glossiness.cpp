#include "greengames/gltf/reader/specular_glossiness.hpp"

#include <algorithm>

namespace gg::gltf {
namespace {

/// What glTF's non-metals reflect head-on.
constexpr float dielectric = 0.04F;

float brightness(vec3 color) { return std::sqrt(glm::dot(color * color, vec3(0.299F, 0.587F, 0.114F))); }

}  // namespace

// With base colour b and metalness m, glTF scatters b (1 - dielectric) (1 - m) and reflects mix(dielectric, b, m).
// Equating those with the two given colours, by brightness, and eliminating b leaves a quadratic in m.
MetallicColor to_metallic(vec3 diffuse, vec3 specular) {
  const float reflected = brightness(specular);
  if (reflected <= dielectric) return {diffuse, 0};
  const vec3 scattered = diffuse * (1 - std::max({specular.r, specular.g, specular.b})) / (1 - dielectric);
  const float linear = brightness(scattered) + reflected - 2 * dielectric;
  const float root = std::sqrt(linear * linear + 4 * dielectric * (reflected - dielectric));
  const float metallic = std::clamp((root - linear) / (2 * dielectric), 0.F, 1.F);
  // The two equations, added together, give b without dividing by m or 1 - m.
  return {glm::clamp(scattered + specular - dielectric * (1 - metallic), 0.F, 1.F), metallic};
}

}  // namespace gg::gltf
