#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/reader/material_reader.hpp"
#include "greengames/media/image/channels.hpp"
#include "greengames/text/json_writer.hpp"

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

struct MetallicColor {
  vec3 base_color;
  float metallic;
};

// The metallic-roughness inputs that reflect the same light as a diffuse and a specular colour. All are linear.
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

struct MetallicMaps {
  media::Bitmap base_color;
  media::Bitmap metallic_roughness;
};

/// The same for each pixel of two maps, times their factors. The second of each pair has the glossiness as alpha.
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

/// Whether metalness misses the reflected colour visibly, on the mean of a grid of pixels. It cannot give a reflection
/// weaker than a non-metal's, or one of another hue than the surface.
bool needs_own_specular(const media::Bitmap& diffuse, vec4 diffuse_factor, const media::Bitmap& specular,
                        vec4 specular_factor) {
  constexpr int grid = 32;
  constexpr float visible = 0.015F;
  float missed = 0;
  for (int cell = 0; cell < grid * grid; ++cell) {
    const auto at = [&](const media::Bitmap& map) {
      return linear_at(map, map.offset(cell % grid * map.width / grid, cell / grid * map.height / grid));
    };
    const vec3 reflected = at(specular) * specular_factor;
    const auto [color, metallic] = to_metallic(at(diffuse) * diffuse_factor, reflected);
    missed += brightness(glm::mix(vec3(dielectric), color, metallic) - reflected);
  }
  return missed > visible * grid * grid;
}

}  // namespace

void MaterialReader::read_specular_glossiness(Json inputs) {
  log_.note(fmt::format("converted material \"{}\" from specular-glossiness", material_.name));
  const vec4 diffuse = glm::clamp(vector_or(inputs["diffuseFactor"], vec4(1)), 0.F, 1.F);
  vec4 specular = glm::clamp(
      vec4(vector_or(inputs["specularFactor"], vec3(1)), number_or(inputs["glossinessFactor"], 1)), 0.F, 1.F);
  material_.texture(TextureSlot::base_color) = texture(inputs["diffuseTexture"]);
  if (const Texture specular_map = texture(inputs["specularGlossinessTexture"]); specular_map.image != none) {
    if (convert_maps(diffuse, specular_map, specular)) return;
    specular = {0, 0, 0, specular.a / 2};  // Factors that were meant to scale a map would make a mirror.
  }
  material_.roughness = 1 - specular.a;
  if (document_.allows(profile::Extension::specular) &&
      needs_own_specular(media::white_pixel(), diffuse, media::white_pixel(), specular)) {
    return keep_specular(diffuse, {}, specular);
  }
  const MetallicColor converted = to_metallic(diffuse, specular);
  material_.base_color = vec4(converted.base_color, diffuse.a);
  material_.metallic = converted.metallic;
}

// The colour scales a non-metal's reflection, and may exceed one. That needs no index of refraction, which would make
// a mirror in an engine that knows KHR_materials_ior alone.
void MaterialReader::keep_specular(vec4 diffuse, Texture specular_map, vec3 specular) {
  material_.base_color = diffuse;
  JsonWriter factors;
  factors.begin_object().key("specularColorFactor").array(specular / dielectric).end_object();
  material_.extensions.push_back({"KHR_materials_specular", factors.text(), {{"specularColorTexture", specular_map}}});
}

bool MaterialReader::convert_maps(vec4 diffuse, Texture specular_map, vec4 specular) {
  const Texture color_map = material_.texture(TextureSlot::base_color);
  const bool may_keep = document_.allows(profile::Extension::specular);
  const bool aligned = color_map.image == none || color_map.uv_set == specular_map.uv_set;
  if (!aligned && !may_keep) return lose_map("specular", "its UVs are not the diffuse map's");
  MetallicMaps maps;
  bool keep = false;
  try {
    const media::Bitmap scattered = pixels_of(color_map), reflected = pixels_of(specular_map);
    keep = may_keep && (!aligned || needs_own_specular(scattered, diffuse, reflected, specular));
    if (keep && media::is_opaque(reflected)) {
      material_.roughness = 1 - specular.a;
    } else {
      maps = to_metallic(keep ? media::white_pixel() : scattered, diffuse, reflected, specular,
                         document_.options.made_image_side, document_.host);
    }
  } catch (const Refusal& refusal) {
    return lose_map("specular", refusal.diagnostic.message);
  }
  if (keep) {
    keep_specular(diffuse, specular_map, specular);
  } else {
    set_made_map(TextureSlot::base_color, specular_map, maps.base_color);
    material_.metallic = 1;
  }
  if (!maps.metallic_roughness.rgba.empty())
    set_made_map(TextureSlot::metallic_roughness, specular_map, maps.metallic_roughness);
  return true;
}

}  // namespace gg::gltf
