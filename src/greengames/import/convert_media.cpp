#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/import/converters.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/sources/sound.hpp"

namespace gg::import {
namespace {

using media::ImageFormat;

struct Encoding {
  ImageFormat format;
  int quality;  ///< Zero for lossless.

  [[nodiscard]] Bytes encode(const media::Bitmap& bitmap) const {
    if (format == ImageFormat::png) return media::encode_png(bitmap);
    if (format == ImageFormat::jpeg) return media::encode_jpeg(bitmap, quality);
    // A piece's material ignores alpha, so the colour beneath it shows.
    return media::encode_webp(
        bitmap, {.lossless = quality == 0, .quality = static_cast<float>(quality), .keep_hidden_color = true});
  }

  [[nodiscard]] std::string description() const {
    return quality == 0 ? fmt::format("lossless {}", name_of(format))
                        : fmt::format("{} of quality {}", name_of(format), quality);
  }
};

/// From the least loss to the most. A photograph has lost more already than a high quality takes.
std::vector<Encoding> encodings_for(ImageFormat source) {
  std::vector<Encoding> encodings;
  if (source == ImageFormat::jpeg) {
    encodings.push_back({ImageFormat::jpeg, 92});
  } else {
    if (source != ImageFormat::webp) encodings.push_back({ImageFormat::png, 0});
    encodings.push_back({ImageFormat::webp, 0});
  }
  for (const int quality : {95, 85, 70, 50}) encodings.push_back({ImageFormat::webp, quality});
  return encodings;
}

/// Gives the asset the first encoding that fits, if any does.
bool encode_within_limit(Asset& asset, const media::Bitmap& bitmap, ImageFormat source) {
  for (const Encoding& encoding : encodings_for(source)) {
    asset.bytes = encoding.encode(bitmap);
    if (asset.bytes.size() > asset.byte_limit) continue;
    asset.path += extension_of(encoding.format);
    asset.changes.push_back({"encoded as " + encoding.description()});
    return true;
  }
  return false;
}

}  // namespace

void convert_texture(Asset& asset, const Options& options) {
  const std::string file = asset.sources.front().string();
  Bytes original = read_file(file);
  media::Bitmap bitmap = media::decode_image(original, file);
  const media::ImageInfo info = *media::probe_image(original);
  if (media::turn_as_photographed(bitmap, original))
    asset.changes.push_back({"turned upright, as its camera recorded"});

  const int longest = std::max(bitmap.width, bitmap.height);
  int side = std::min(longest, options.budget.image_side);
  media::Size size{bitmap.width, bitmap.height};
  if (asset.changes.empty() && side == longest && original.size() <= asset.byte_limit && info.portable) {
    asset.bytes = std::move(original);
    asset.path += extension_of(info.format);
  } else {
    for (;; side = side * 3 / 4) {
      if (side == 0) {
        throw Refusal(Code::cannot_shrink, {file},
                      fmt::format("no image fits in {}", counted(asset.byte_limit, "byte")), "raise --peso");
      }
      size = media::size_within(bitmap.width, bitmap.height, side);
      if (encode_within_limit(asset, media::resize(bitmap, size.width, size.height, media::ImageRole::color),
                              info.format))
        break;
    }
  }
  if (side < longest) {
    asset.changes.insert(asset.changes.end() - 1, {fmt::format("resized from {} x {} to {} x {} pixels", bitmap.width,
                                                               bitmap.height, size.width, size.height)});
  }
  asset.size = {size.width, size.height, 0};
  asset.usage.emplace_back("pixels a side", longest, side, options.budget.image_side);
}

void convert_sound(Asset& asset) {
  const Path& file = asset.sources.front();
  sources::FittedSound fitted = sources::fit_sound(read_file(file), file.string(), asset.byte_limit);
  const bool wav = fitted.format == media::SoundFormat::wav;
  if (fitted.encoded) {
    asset.changes.push_back({fmt::format("encoded as {}, {:g} kHz {}",
                                         wav ? "16-bit WAV" : fmt::format("MP3 at {} kbit/s", fitted.kilobits),
                                         fitted.rate / 1000.0, fitted.channels == 1 ? "mono" : "stereo")});
  }
  asset.bytes = std::move(fitted.bytes);
  asset.path += wav ? ".wav" : ".mp3";
}

}  // namespace gg::import
