#include <algorithm>

#include "greengames/fit/internal/surface/atlas.hpp"

namespace gg::fit {

bool has_maps(const Material& material) {
  return std::ranges::any_of(material.textures, [](const Texture& texture) { return texture.image != none; });
}

PageContent::PageContent(const Model& model, const Page& page) : bakes_factors_(page.bakes_factors) {
  const Material& first = model.materials[page.materials.front()];
  for (const int index : page.materials) {
    const Material& material = model.materials[index];
    for (std::size_t slot = 0; slot < mapped_.size(); ++slot) {
      if (material.textures[slot].image != none) mapped_.set(slot);
    }
    if (!bakes_factors_) continue;
    colors_differ_ |= material.base_color != first.base_color;
    if (material.metallic != first.metallic || material.roughness != first.roughness) {
      mapped_.set(static_cast<std::size_t>(TextureSlot::metallic_roughness));
    }
    if (material.emissive != first.emissive) mapped_.set(static_cast<std::size_t>(TextureSlot::emissive));
    brightest_ = std::max({brightest_, material.emissive.r, material.emissive.g, material.emissive.b});
  }
}

int PageContent::count_images() const {
  return static_cast<int>(std::ranges::count_if(texture_slots, [&](TextureSlot slot) { return has_image(slot); }));
}

Material PageContent::material_on_page(const Material& material, int first_image) const {
  Material result = material;
  const bool nearest = material.texture(TextureSlot::base_color).nearest;
  int next_image = first_image, packed_image = none;
  for (const TextureSlot slot : texture_slots) {
    int image = has_image(slot) ? next_image++ : none;
    if (slot == TextureSlot::metallic_roughness) packed_image = image;
    if (slot == TextureSlot::occlusion) image = packed_image;
    const bool wanted = bakes_factors_ ? mapped(slot) : material.texture(slot).image != none;
    result.texture(slot) = wanted ? Texture{image, 0, Wrap::clamp, Wrap::clamp, nearest} : Texture();
  }
  if (!bakes_factors_) return result;
  result.name = "atlas";
  result.normal_scale = result.occlusion_strength = 1;
  if (colors_differ_) result.base_color = vec4(1);
  if (mapped(TextureSlot::metallic_roughness)) result.metallic = result.roughness = 1;
  if (mapped(TextureSlot::emissive)) result.emissive = vec3(brightest_);
  return result;
}

Material PageContent::baked_part(const Material& material) const {
  Material part{.metallic = 1, .emissive = vec3(1), .textures = material.textures};
  // An opaque material's alpha is not its own to keep: it would hide the colour from resizing and compression.
  part.alpha_mode = material.alpha_mode == AlphaMode::opaque ? AlphaMode::opaque : AlphaMode::blend;
  if (!bakes_factors_) return part;
  part.metallic = material.metallic;
  part.roughness = material.roughness;
  part.normal_scale = material.normal_scale;
  part.occlusion_strength = material.occlusion_strength;
  part.emissive = brightest_ > 0 ? material.emissive / brightest_ : vec3(0);
  return part;
}

}  // namespace gg::fit
