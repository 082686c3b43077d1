// Without refraction, glass that turned opaque would hide what is behind it, so transmission becomes transparency.
// Light passes only through what is not metal.

#include <fmt/format.h>

#include <algorithm>

#include "greengames/gltf/component.hpp"
#include "greengames/gltf/internal/reader/material_reader.hpp"
#include "greengames/model/shading.hpp"

namespace gg::gltf {

void MaterialReader::read_transmission(Json transmission) {
  const float factor = std::clamp(number_or(transmission["transmissionFactor"], 0), 0.F, 1.F);
  if (factor == 0) return;
  const float metallic = std::clamp(material_.metallic, 0.F, 1.F);
  const Texture clear_map = texture(transmission["transmissionTexture"]);
  const bool has_metal_map = metallic > 0 && material_.texture(TextureSlot::metallic_roughness).image != none;
  const bool has_color_map = metallic < 1 && material_.texture(TextureSlot::base_color).image != none;
  const bool by_pixel = clear_map.image != none || has_metal_map || has_color_map;
  if (by_pixel ? !bake_transmission(factor, clear_map) : metallic == 1) {
    log_.note(fmt::format("dropped the transmission of material \"{}\"", material_.name));
    return;
  }
  if (material_.alpha_mode == AlphaMode::opaque) material_.base_color.a = 1;
  material_.alpha_mode = AlphaMode::blend;
  if (!by_pixel) imitate_transmission(factor * (1 - metallic), material_);
  log_.note(fmt::format("turned the transmission of material \"{}\" into transparency", material_.name));
}

bool MaterialReader::bake_transmission(float factor, Texture clear_map) {
  const float metallic = std::clamp(material_.metallic, 0.F, 1.F);
  const std::array maps{material_.texture(TextureSlot::base_color), clear_map,
                        metallic > 0 ? material_.texture(TextureSlot::metallic_roughness) : Texture()};
  const Texture first = *std::ranges::find_if(maps, [](const Texture& map) { return map.image != none; });
  if (std::ranges::any_of(maps, [&](const Texture& map) { return map.image != none && map.uv_set != first.uv_set; }))
    return lose_map("transmission", "its colour, metal and transmission maps have different UVs");

  std::array<media::Bitmap, 3> pixels;
  try {
    std::ranges::transform(maps, pixels.begin(), [&](const Texture& map) { return pixels_of(map); });
  } catch (const Refusal& refusal) {
    return lose_map("transmission", refusal.diagnostic.message);
  }
  auto& [color, clear, metal] = pixels;
  const media::Size size =
      media::size_within(std::max({color.width, clear.width, metal.width}),
                         std::max({color.height, clear.height, metal.height}), document_.options.made_image_side);
  for (media::Bitmap& map : pixels)
    map = media::resize(map, size.width, size.height, media::ImageRole::data, document_.host);

  const float whole_alpha = material_.base_color.a;
  bool some_clear = false;
  for (std::size_t at = 0; at < color.rgba.size(); at += 4) {
    float cover = material_.alpha_mode == AlphaMode::opaque ? 1 : from_normalized(color.rgba[at + 3]) * whole_alpha;
    if (material_.alpha_mode == AlphaMode::mask) cover = cover >= material_.alpha_cutoff ? 1 : 0;
    const float passing =
        factor * from_normalized(clear.rgba[at]) * (1 - metallic * from_normalized(metal.rgba[at + 2]));
    const vec3 own(media::to_linear(color.rgba[at]), media::to_linear(color.rgba[at + 1]),
                   media::to_linear(color.rgba[at + 2]));
    const vec4 glass = as_glass(own * glm::clamp(vec3(material_.base_color), 0.F, 1.F), passing);
    for (int k = 0; k < 3; ++k) color.rgba[at + k] = media::to_srgb(glass[k]);
    color.rgba[at + 3] = to_normalized<std::uint8_t>(cover * glass.a);
    some_clear |= glass.a < 0.98F;
  }
  if (!some_clear) return false;
  material_.base_color = vec4(1);
  set_made_map(TextureSlot::base_color, first, color);
  return true;
}

}  // namespace gg::gltf
