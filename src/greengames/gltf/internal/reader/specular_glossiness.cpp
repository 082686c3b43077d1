#include <algorithm>
#include <array>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"

namespace gg::gltf {
namespace {

/// What glTF's non-metals reflect head-on.
constexpr float dielectric = 0.04F;

float brightness(vec3 color) { return std::sqrt(glm::dot(color * color, vec3(0.299F, 0.587F, 0.114F))); }

vec4 linear_at(const media::Bitmap& map, std::size_t offset) {
  const std::uint8_t* pixel = &map.rgba[offset];
  return {media::to_linear(pixel[0]), media::to_linear(pixel[1]), media::to_linear(pixel[2]),
          static_cast<float>(pixel[3]) / 255};
}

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

MetallicMaps to_metallic(const media::Bitmap& diffuse, vec4 diffuse_factor, const media::Bitmap& specular,
                         vec4 specular_factor, int most_side, const Host& host) {
  const auto [width, height] =
      media::size_within(std::max(diffuse.width, specular.width), std::max(diffuse.height, specular.height), most_side);
  MetallicMaps maps{media::resize(diffuse, width, height, media::ImageRole::data, host),
                    media::resize(specular, width, height, media::ImageRole::data, host)};
  for (std::size_t at = 0; at < maps.base_color.rgba.size(); at += 4) {
    const vec4 scattered = linear_at(maps.base_color, at) * diffuse_factor,
               reflected = linear_at(maps.metallic_roughness, at) * specular_factor;
    const auto [color, metallic] = to_metallic(vec3(scattered), vec3(reflected));
    const auto byte = [](float value) { return gltf::to_normalized<std::uint8_t>(value); };
    std::ranges::copy(
        std::array{media::to_srgb(color.r), media::to_srgb(color.g), media::to_srgb(color.b), byte(scattered.a)},
        &maps.base_color.rgba[at]);
    std::ranges::copy(std::array{byte(1), byte(1 - reflected.a), byte(metallic), byte(1)},
                      &maps.metallic_roughness.rgba[at]);
  }
  return maps;
}

}  // namespace gg::gltf
