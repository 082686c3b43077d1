#include "greengames/fit/internal/surface/decoder.hpp"

#include <algorithm>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"

namespace gg::fit {
namespace {

constexpr std::uint64_t most_kept_bytes = 256 * limits::mebibyte;

/// `pixels_of` halves an image only while twice `side` is left.
bool comes_whole(const media::ImageInfo& info, int side) { return std::max(info.width, info.height) / 4 < side; }

/// Colours are weighted by alpha, which is right only where that is their coverage.
media::ImageRole averaged_as(const ImageUse& use) {
  return use.role == media::ImageRole::color && use.has_alpha_data && !use.has_coverage ? media::ImageRole::data
                                                                                        : use.role;
}

}  // namespace

Decoder::Decoder(const Model& model, int least_side, int side) : side_(side) {
  const std::vector<ImageUse> uses = image_uses(model);
  std::uint64_t bytes = 0;
  for (std::size_t i = 0; i < uses.size(); ++i) {
    const std::optional<media::ImageInfo> info = media::probe_image(model.images[i].bytes);
    if (!info || std::max(info->width, info->height) <= least_side) continue;
    const bool whole = comes_whole(*info, side);
    const media::Size size =
        media::size_within(info->width, info->height, whole ? limits::source_image_side : 2 * side);
    bytes += model.images[i].bytes.size() + std::uint64_t{4} * size.width * size.height;
    if (bytes > most_kept_bytes) break;
    kept_.emplace_back(model.images[i], uses[i], whole);
  }
}

const media::Bitmap& Decoder::decode(Kept& kept) const {
  std::call_once(kept.decoded, [&] {
    try {
      kept.pixels = pixels_of(kept.image, side_, averaged_as(kept.use), kept.use.reads_alpha());
    } catch (const Refusal&) {
      kept.pixels = {};
    }
  });
  return kept.pixels;
}

void Decoder::work_ahead(const Host& host) const {
  host.for_each(kept_.size(), [&](std::size_t i) { (void)decode(kept_[i]); });
}

media::Bitmap Decoder::pixels(const Image& image, int side, const ImageUse& use) const {
  const auto serves = [&](const Kept& kept) {
    if (kept.image.bytes != image.bytes) return false;
    if (kept.whole) return comes_whole(info_of(image), side);
    return side == side_ && averaged_as(kept.use) == averaged_as(use) && kept.use.reads_alpha() == use.reads_alpha();
  };
  if (const auto found = std::ranges::find_if(kept_, serves); found != kept_.end() && !decode(*found).rgba.empty()) {
    return found->pixels;
  }
  return pixels_of(image, side, averaged_as(use), use.reads_alpha());
}

}  // namespace gg::fit
