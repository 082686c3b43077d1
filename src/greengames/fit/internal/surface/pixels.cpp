#include "greengames/fit/internal/surface/pixels.hpp"

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"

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

media::Bitmap pixels_of(const Image& image, int side, media::ImageRole role, bool reads_alpha) {
  // The last halving is left to the caller, who knows pixel art and averages in linear light.
  const int least_side = std::min(side, limits::source_image_side) * 2;
  return media::decode_coarsely(image.bytes, image.path.empty() ? image.name : image.path,
                                {least_side, role, reads_alpha});
}

Image raw_image(std::string name, const media::Bitmap& pixels) { return {std::move(name), media::encode_tga(pixels)}; }

}  // namespace gg::fit
