#include "greengames/sources/internal/filters.hpp"

#include <map>

#include "greengames/media/image/pixel_art.hpp"
#include "greengames/model/edit.hpp"

namespace gg::sources {

void keep_pixel_art_sharp(Model& model) {
  const auto size_of = [&](int image) {
    const media::ImageInfo info = media::probe_image(model.images[image].bytes).value_or(media::ImageInfo());
    return std::pair(info.width, info.height);
  };
  std::map<int, bool> is_sharp;
  for (Material& material : model.materials) {
    const int base = material.texture(TextureSlot::base_color).image;
    const int colors = base != none ? base : material.texture(TextureSlot::emissive).image;
    if (colors == none) continue;
    const auto [entry, added] = is_sharp.try_emplace(colors);
    if (added) entry->second = media::needs_sharp_pixels(model.images[colors].bytes);
    if (!entry->second) continue;
    for_each_texture(material, [&](Texture& texture) {
      texture.nearest |= texture.image != none && size_of(texture.image) == size_of(colors);
    });
  }
}

}  // namespace gg::sources
