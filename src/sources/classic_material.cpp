#include "greengames/sources/classic_material.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/core/text.hpp"

namespace gg::sources {
namespace {

/// Exporters put both normal maps and grey height maps in the bump slot. Only the first are mostly blue.
bool looks_like_normal_map(const media::Bitmap& bitmap) {
  const Bytes mean = media::resize(bitmap, 1, 1, media::ImageRole::data).rgba;
  return mean[2] > 180 && std::abs(mean[0] - 128) < 40 && std::abs(mean[1] - 128) < 40;
}

/// Gives `color` the opacity in `mask`: its alpha where it has any, or else its brightness.
void apply_mask(media::Bitmap& color, const media::Bitmap& mask) {
  const int channel = media::is_opaque(mask) ? 1 : 3;
  const media::Bitmap sized = media::resize(mask, color.width, color.height, media::ImageRole::data);
  for (std::size_t i = 0; i < color.rgba.size(); i += 4) color.rgba[i + 3] = sized.rgba[i + channel];
}

/// A cut-out, such as a leaf, is partly transparent only along its edges.
AlphaMode alpha_mode_of(const media::Bitmap& bitmap) {
  if (media::is_opaque(bitmap)) return AlphaMode::opaque;
  std::size_t partial = 0;
  for (std::size_t i = 3; i < bitmap.rgba.size(); i += 4)
    partial += bitmap.rgba[i] > 16 && bitmap.rgba[i] < 240 ? 1 : 0;
  return partial * 10 < bitmap.rgba.size() / 4 ? AlphaMode::mask : AlphaMode::blend;
}

}  // namespace

vec4 linear_color(vec4 shown) {
  const auto channel = [](float value) {
    return value > 0 ? media::to_linear(static_cast<std::uint8_t>(std::lround(std::min(value, 1.0F) * 255))) : 0;
  };
  return {channel(shown.r), channel(shown.g), channel(shown.b), shown.a};
}

int MaterialMaker::image(std::string_view path, ByteView embedded) {
  if (path.size() > 2 && path.starts_with('"') && path.ends_with('"')) path = path.substr(1, path.size() - 2);
  std::vector<Image>& images = source_.model.images;
  const auto [entry, added] = image_at_.try_emplace(std::string(path), static_cast<int>(images.size()));
  if (added) {
    const std::string name = Path(path.substr(path.find_last_of('\\') + 1)).stem().string();
    images.push_back({valid_utf8(name), Bytes(embedded.begin(), embedded.end()), entry->first});
  }
  return entry->second;
}

int MaterialMaker::add(const ClassicMaterial& classic) {
  Material material{
      .name = valid_utf8(classic.name), .metallic = classic.metallic, .double_sided = classic.double_sided};
  // The usual match between a Blinn-Phong exponent and a microfacet roughness.
  const bool shines = classic.specular != vec3(0) && classic.shininess > 0;
  material.roughness = classic.roughness.value_or(shines ? std::sqrt(std::sqrt(2 / (classic.shininess + 2))) : 1);
  // A map stands in for its colour, which exporters leave grey or black.
  material.base_color = vec4(classic.color_map.image != none ? vec3(1) : classic.diffuse, 1);
  material.emissive = classic.emissive_map.image != none ? vec3(1) : classic.emissive;
  material.texture(TextureSlot::base_color) = classic.color_map;
  material.texture(TextureSlot::emissive) = classic.emissive_map;
  material.texture(TextureSlot::normal) = normal_map_of(classic);
  material.alpha_mode = merge_opacity(material.texture(TextureSlot::base_color), classic.opacity_map);
  // Exporters disagree on which end of the scale is opaque, and none means a wholly invisible material.
  if (classic.opacity > 0 && classic.opacity < 1) {
    material.base_color.a = classic.opacity;
    material.alpha_mode = AlphaMode::blend;
  }
  source_.model.materials.push_back(std::move(material));
  return static_cast<int>(source_.model.materials.size()) - 1;
}

std::optional<media::Bitmap> MaterialMaker::pixels_of(const Texture& texture) {
  if (texture.image == none || !images_) return std::nullopt;
  const Image& image = source_.model.images[texture.image];
  const auto file = image.bytes.empty() ? area_.find(image.path, true) : std::nullopt;
  try {
    media::Bitmap bitmap = media::decode_image(file ? read_file(*file) : image.bytes, image.path);
    if (file) source_.files.push_back(*file);
    return bitmap;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

Texture MaterialMaker::normal_map_of(const ClassicMaterial& classic) {
  if (classic.normal_map.image != none) return classic.normal_map;
  const auto pixels = pixels_of(classic.bump_map);
  if (!pixels || looks_like_normal_map(*pixels)) return classic.bump_map;  // A missing one is reported later.
  log_.note(fmt::format("dropped height map \"{}\"", source_.model.images[classic.bump_map.image].path));
  return {};
}

/// Opacity is the colour map's alpha in our model, so a map of its own is merged into a copy of that.
AlphaMode MaterialMaker::merge_opacity(Texture& color, const Texture& opacity) {
  if (opacity.image == none) return AlphaMode::opaque;
  std::vector<Image>& images = source_.model.images;
  const auto mask = pixels_of(opacity);
  if (opacity.image == color.image) return mask ? alpha_mode_of(*mask) : AlphaMode::mask;
  if (!mask) {
    if (images_) log_.note(fmt::format("dropped opacity map \"{}\", which was not found", images[opacity.image].path));
    return AlphaMode::opaque;
  }
  auto merged = pixels_of(color);
  if (!merged && color.image != none) return AlphaMode::opaque;
  if (!merged) {
    merged.emplace(mask->width, mask->height);
    std::ranges::fill(merged->rgba, 255);
    color = opacity;
  }
  apply_mask(*merged, *mask);
  images.push_back({images[color.image].name, media::encode_png(*merged), images[color.image].path});
  color.image = static_cast<int>(images.size()) - 1;
  return alpha_mode_of(*merged);
}

}  // namespace gg::sources
