#pragma once

#include "greengames/media/image/image.hpp"
#include "greengames/model/model.hpp"

namespace gg::fit {

[[nodiscard]] media::ImageRole role_of(TextureSlot slot);

/// From the image's header.
[[nodiscard]] media::ImageInfo info_of(const Image& image);

[[nodiscard]] media::Bitmap pixels_of(const Image& image);

/// For a caller that needs no side over `side`. The result may still have.
[[nodiscard]] media::Bitmap pixels_of(const Image& image, int side, media::ImageRole role, bool reads_alpha);

/// An image that costs no time to make or decode, which `ImageFitter` encodes properly at the end.
[[nodiscard]] Image raw_image(std::string name, const media::Bitmap& pixels);

/// Images this small are palettes or pixel art, whose every pixel counts.
inline constexpr int small_image_side = 128;

}  // namespace gg::fit
