#include "greengames/fit/internal/surface/pixels.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::fit {

media::ImageRole role_of(TextureSlot slot) {
  if (slot == TextureSlot::normal) return media::ImageRole::normal;
  return slot == TextureSlot::base_color || slot == TextureSlot::emissive ? media::ImageRole::color
                                                                          : media::ImageRole::data;
}

media::ImageInfo info_of(const Image& image) {
  const std::optional<media::ImageInfo> info = media::probe_image(image.bytes);
  if (!info)
    throw Refusal(Code::image_not_loaded, {image.path}, "image \"" + image.name + "\" is not loaded, or is no image",
                  "read the model with its textures");
  return *info;
}

media::Bitmap pixels_of(const Image& image) {
  return media::decode_image(image.bytes, image.path.empty() ? image.name : image.path);
}

Image raw_image(std::string name, const media::Bitmap& pixels) { return {std::move(name), media::encode_tga(pixels)}; }

void make_opaque(media::Bitmap& pixels) {
  for (std::size_t at = 3; at < pixels.rgba.size(); at += 4) pixels.rgba[at] = 255;
}

}  // namespace gg::fit
