#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <array>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

/// Lossless WebP has no bound of its own. This is four times what a blank lossy image reaches.
constexpr std::size_t most_pixels_per_byte = 2048;

/// libwebp's lossless levels run from 0 to 9; the last two take seconds.
constexpr std::array lossless_level_by_effort{0, 1, 2, 3, 5, 6, 7};

int write_bytes(const std::uint8_t* data, std::size_t size, const WebPPicture* picture) {
  append(*static_cast<Bytes*>(picture->custom_ptr), {data, size});
  return 1;
}

}  // namespace

std::optional<Header> probe_webp(ByteView file) {
  WebPBitstreamFeatures features;
  if (!as_text(file).starts_with("RIFF") || WebPGetFeatures(file.data(), file.size(), &features) != VP8_STATUS_OK) {
    return std::nullopt;
  }
  return Header{{ImageFormat::webp, features.width, features.height, features.has_alpha != 0}, most_pixels_per_byte};
}

void decode_webp(ByteView file, Bitmap& bitmap) {
  if (WebPDecodeRGBAInto(file.data(), file.size(), bitmap.rgba.data(), bitmap.rgba.size(), bitmap.width * 4) ==
      nullptr) {
    throw Damage("it is cut short, damaged or animated");
  }
}

Bytes encode_webp(const Bitmap& bitmap, const WebpOptions& options) {
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) throw std::runtime_error("wrong libwebp version");
  config.method = std::clamp(options.effort, 0, 6);
  config.quality = options.quality;
  if (options.lossless) WebPConfigLosslessPreset(&config, lossless_level_by_effort[config.method]);
  if (options.nearly) config.near_lossless = 60;
  config.exact = options.keep_hidden_color ? 1 : 0;

  Bytes file;
  picture.use_argb = config.lossless;
  picture.width = bitmap.width;
  picture.height = bitmap.height;
  picture.writer = write_bytes;
  picture.custom_ptr = &file;
  const bool encoded =
      WebPPictureImportRGBA(&picture, bitmap.rgba.data(), bitmap.width * 4) != 0 && WebPEncode(&config, &picture) != 0;
  const int error = picture.error_code;
  WebPPictureFree(&picture);
  if (!encoded) throw std::runtime_error("WebP encoder: error " + std::to_string(error));
  return file;
}

}  // namespace gg::media
