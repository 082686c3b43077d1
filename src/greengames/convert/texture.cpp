#include "greengames/convert/texture.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/media/image/pixel_art.hpp"
#include "greengames/sources/image.hpp"

namespace gg::convert {
namespace {

using media::ImageFormat;

Bytes encode(const media::Bitmap& bitmap, const EncodedTexture& as) {
  if (as.format == ImageFormat::png) return media::encode_png(bitmap);
  if (as.format == ImageFormat::jpeg) return media::encode_jpeg(bitmap, as.quality);
  // A material may ignore alpha, and the colour beneath it then shows.
  return media::encode_webp(
      bitmap, {.lossless = as.quality == 0, .quality = static_cast<float>(as.quality), .keep_hidden_color = true});
}

/// From the least loss to the most. A photograph has lost more already than a high quality takes, and pixel art
/// would sooner be smaller than smeared.
std::vector<EncodedTexture> encodings_for(ImageFormat source, bool pixel_art) {
  std::vector<EncodedTexture> encodings;
  if (source == ImageFormat::jpeg) {
    encodings.push_back({ImageFormat::jpeg, 92});
  } else {
    if (source != ImageFormat::webp) encodings.push_back({ImageFormat::png, 0});
    encodings.push_back({ImageFormat::webp, 0});
  }
  if (pixel_art) return encodings;
  for (const int quality : {95, 85, 70, 50}) encodings.push_back({ImageFormat::webp, quality});
  return encodings;
}

}  // namespace

Texture to_texture(Bytes source, const std::string& file, std::uint64_t most_bytes, int most_side, const Host& host) {
  source = sources::decodable_image(std::move(source), file, host);
  media::Bitmap bitmap = media::decode_image(source, file);
  const media::ImageInfo info = *media::probe_image(source);
  std::vector<Change> changes;
  if (media::turn_as_photographed(bitmap, source)) changes.emplace_back(TurnedUpright{});
  const media::Size whole{bitmap.width, bitmap.height};
  const int longest = std::max(whole.width, whole.height);
  if (changes.empty() && longest <= most_side && source.size() <= most_bytes && info.portable) {
    return {std::move(source), info.format, whole, whole};
  }

  const bool pixel_art = info.format != ImageFormat::jpeg && media::is_pixel_art(bitmap);
  for (int side = std::min(longest, most_side); side > 0; side = side * 3 / 4) {
    const media::Size most = media::size_within(whole.width, whole.height, side);
    const media::Bitmap resized =
        pixel_art ? media::shrink_pixel_art(bitmap, side)
                  : media::resize_sharply(bitmap, most.width, most.height, media::ImageRole::color, host);
    const media::Size size{resized.width, resized.height};
    for (const EncodedTexture& encoding : encodings_for(info.format, pixel_art)) {
      host.report({Stage::compacting, file});
      Bytes bytes = encode(resized, encoding);
      if (bytes.size() > most_bytes) continue;
      if (side < longest) changes.emplace_back(ResizedTexture{whole, size});
      changes.emplace_back(encoding);
      return {std::move(bytes), encoding.format, whole, size, std::move(changes)};
    }
  }
  throw Refusal(Code::cannot_shrink, {file}, "no image fits in " + counted(most_bytes, "byte"), "allow more",
                {Remedy::bytes});
}

}  // namespace gg::convert
