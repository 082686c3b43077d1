#include <algorithm>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/fit/internal/surface/decoder.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"

namespace gg::fit {
namespace {

std::uint8_t to_byte(float value) { return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.F, 1.F) * 255)); }

/// The texture's pixel for each pixel of the tile, along one axis.
std::vector<int> texels_along(const TilePlace& tile, int axis, Wrap wrap) {
  std::vector<int> texels(tile.size[axis]);
  for (int i = 0; i < tile.size[axis]; ++i)
    texels[i] = wrapped_texel(tile.first_texel[axis] + i, tile.resolution[axis], wrap);
  return texels;
}

/// The map at the tile's scale, or one neutral pixel.
media::Bitmap source_for(const TilePlace& tile, TextureSlot slot, const Material& material,
                         const std::vector<Image>& images, const Job& job) {
  const int image = material.texture(slot).image;
  if (image == none) {
    media::Bitmap neutral(1, 1);
    neutral.rgba = slot == TextureSlot::normal ? Bytes{128, 128, 255, 255} : Bytes(4, 255);
    return neutral;
  }
  const bool reads_alpha = slot == TextureSlot::base_color && material.alpha_mode != AlphaMode::opaque;
  media::Bitmap pixels = job.decoder->pixels(images[image], std::max(tile.resolution.x, tile.resolution.y),
                                             {.role = role_of(slot), .has_coverage = reads_alpha});
  if (!reads_alpha) make_opaque(pixels);
  if (ivec2(pixels.width, pixels.height) == tile.resolution) return pixels;
  return media::resize_sharply(pixels, tile.resolution.x, tile.resolution.y, role_of(slot), job.host);
}

void map_channel(media::Bitmap& pixels, int channel, const auto& change) {
  std::array<std::uint8_t, 256> table{};
  for (int code = 0; code < 256; ++code) table[code] = change(static_cast<std::uint8_t>(code));
  for (std::size_t at = channel; at < pixels.rgba.size(); at += 4) pixels.rgba[at] = table[pixels.rgba[at]];
}

void scale_normals(media::Bitmap& pixels, float scale) {
  for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
    const vec3 stored = vec3(pixels.rgba[at], pixels.rgba[at + 1], pixels.rgba[at + 2]) / 127.5F - 1.F;
    const vec3 normal = normalize_or(stored * vec3(scale, scale, 1), {0, 0, 1});
    for (int c = 0; c < 3; ++c) pixels.rgba[at + c] = to_byte(normal[c] / 2 + 0.5F);
  }
}

void apply_factors(media::Bitmap& pixels, TextureSlot slot, const Material& material) {
  if (slot == TextureSlot::metallic_roughness) {
    map_channel(pixels, 1, [&](float code) { return to_byte(code / 255 * material.roughness); });
    map_channel(pixels, 2, [&](float code) { return to_byte(code / 255 * material.metallic); });
  } else if (slot == TextureSlot::occlusion) {
    map_channel(pixels, 0, [&](float code) { return to_byte(glm::mix(1.F, code / 255, material.occlusion_strength)); });
  } else if (slot == TextureSlot::emissive) {
    for (int c = 0; c < 3; ++c) {
      map_channel(pixels, c,
                  [&](std::uint8_t code) { return media::to_srgb(media::to_linear(code) * material.emissive[c]); });
    }
  } else if (slot == TextureSlot::normal && material.normal_scale != 1) {
    scale_normals(pixels, material.normal_scale);
  }
}

}  // namespace

int wrapped_texel(double texel, int pixels, Wrap wrap) {
  const double count = pixels, period = wrap == Wrap::mirror ? 2 * count : count;
  if (wrap != Wrap::clamp) texel -= std::floor(texel / period) * period;
  if (wrap == Wrap::mirror && texel >= count) texel = period - 1 - texel;
  return static_cast<int>(std::clamp(texel, 0., count - 1));
}

void paint_tile(media::Bitmap& page, const TilePlace& tile, TextureSlot slot, const Material& material,
                const std::vector<Image>& images, const Job& job) {
  media::Bitmap source = source_for(tile, slot, material, images, job);
  apply_factors(source, slot, material);
  const Texture& texture = material.texture(slot);
  const std::vector<int> columns = texels_along(tile, 0, texture.wrap_u), rows = texels_along(tile, 1, texture.wrap_v);
  for (int y = 0; y < tile.size.y; ++y) {
    std::uint8_t* out = page.at(tile.corner.x, tile.corner.y + y);
    for (int x = 0; x < tile.size.x; ++x, out += 4) {
      const std::uint8_t* in = texture.image == none ? source.at(0, 0) : source.at(columns[x], rows[y]);
      if (slot == TextureSlot::occlusion) {
        *out = *in;
      } else {
        std::memcpy(out, in, 4);
      }
    }
  }
  if (slot != TextureSlot::metallic_roughness) return;
  // Many files already pack the two maps this way.
  const Texture& occlusion = material.texture(TextureSlot::occlusion);
  if (occlusion != texture || material.occlusion_strength != 1)
    paint_tile(page, tile, TextureSlot::occlusion, material, images, job);
}

}  // namespace gg::fit
