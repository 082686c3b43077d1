// Lossy WebP always halves chroma, which colours bear and data does not: it smears one channel into the others. So a
// data map is lossless on the first rung, and a JPEG with whole chroma below it, until it is so small that a JPEG's
// header outweighs its pixels. A grey map has no chroma to lose. Pixel art is lossless on every rung.

#include "greengames/fit/internal/surface/image_versions.hpp"

#include <algorithm>
#include <array>

#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/media/image/pixel_art.hpp"

namespace gg::fit {
namespace {

using media::ImageRole;

struct Rung {
  float scale;
  int webp_quality;
  int jpeg_quality;
};

constexpr std::array<Rung, ImageVersions::lowest_rung + 1> rungs{{{1, 100, 100},
                                                                  {1, 90, 100},
                                                                  {1, 80, 92},
                                                                  {1, 68, 78},
                                                                  {0.75F, 72, 76},
                                                                  {0.5F, 78, 80},
                                                                  {0.5F, 60, 62},
                                                                  {0.35F, 62, 62},
                                                                  {0.25F, 62, 62},
                                                                  {0.125F, 62, 62},
                                                                  {0.0625F, 55, 55},
                                                                  {0.03F, 50, 50}}};
constexpr int last_whole_chroma_rung = 9;
constexpr int largest_webp_side = 16'383;

/// Errors in a normal map show in every highlight; those in a mask hardly at all.
int quality_bias(ImageRole role) { return role == ImageRole::normal ? 3 : role == ImageRole::data ? -5 : 0; }

bool is_grey(const media::Bitmap& pixels) {
  for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
    if (pixels.rgba[at] != pixels.rgba[at + 1] || pixels.rgba[at] != pixels.rgba[at + 2]) return false;
  }
  return true;
}

}  // namespace

ImageVersions::ImageVersions(media::Bitmap pixels, const ImageUse& use, const ImageRules& rules, const Host& host)
    : pixels_(std::move(pixels)), use_(use), allows_webp_(rules.allows_webp), host_(host) {
  const int longest = std::max(pixels_.width, pixels_.height);
  if (!use_.reads_alpha() && (!rules.keeps_unread_alpha || longest > rules.most_side)) make_opaque(pixels_);
  if (media::is_opaque(pixels_)) use_.has_coverage = use_.has_alpha_data = false;
  // A grey mask has few colours too, but is no palette.
  const bool palette = (use_.role == ImageRole::color || use_.nearest) && media::has_few_colors(pixels_);
  pixel_art_ = palette && (use_.nearest || media::is_pixel_art(pixels_));
  every_pixel_counts_ = palette || use_.nearest || longest <= small_image_side;
  needs_chroma_ = use_.holds_data && !is_grey(pixels_);
  if (longest > rules.most_side)
    pixels_ = resized(pixels_, media::size_within(pixels_.width, pixels_.height, rules.most_side));
  allows_webp_ &= std::max(pixels_.width, pixels_.height) <= largest_webp_side;
}

media::Bitmap ImageVersions::resized(const media::Bitmap& pixels, media::Size size) const {
  if (pixel_art_) return media::shrink_pixel_art(pixels, std::max(size.width, size.height));
  // Colours are weighted by alpha, which is right only where that is their coverage.
  const bool other_alpha = use_.role == ImageRole::color && !use_.has_coverage && !media::is_opaque(pixels);
  return media::resize(pixels, size.width, size.height, other_alpha ? ImageRole::data : use_.role, host_);
}

/// Whether something reads the colours of pixels whose alpha is zero.
bool ImageVersions::shows_hidden_color() const {
  return (!use_.has_coverage || use_.holds_data) && !media::is_opaque(pixels_);
}

ImageVersion ImageVersions::lossless(const media::Bitmap& pixels, int effort) const {
  if (!allows_webp_) return {media::encode_png(pixels)};
  return {media::encode_webp(pixels, {.lossless = true, .effort = effort, .keep_hidden_color = shows_hidden_color()})};
}

ImageVersion ImageVersions::lossy_webp(const media::Bitmap& pixels, int quality, int effort) const {
  return {media::encode_webp(
              pixels,
              {.quality = static_cast<float>(quality), .effort = effort, .keep_hidden_color = shows_hidden_color()}),
          quality};
}

ImageVersion ImageVersions::at(int rung) const {
  const Rung& step = rungs[rung];
  const auto scaled = [&](int side) { return std::max(1, static_cast<int>(static_cast<float>(side) * step.scale)); };
  const media::Bitmap smaller =
      step.scale == 1 ? media::Bitmap() : resized(pixels_, {scaled(pixels_.width), scaled(pixels_.height)});
  const media::Bitmap& pixels = step.scale == 1 ? pixels_ : smaller;
  const bool as_jpeg = !allows_webp_ || (needs_chroma_ && rung <= last_whole_chroma_rung);
  if (pixel_art_ || (as_jpeg && use_.reads_alpha()) || (rung == 1 && every_pixel_counts_)) return lossless(pixels, 1);
  if (rung == 1 && (as_jpeg || use_.holds_data)) return lossless(pixels, 0);
  if (!as_jpeg) return lossy_webp(pixels, step.webp_quality + quality_bias(use_.role), 1);
  return {media::encode_jpeg(pixels, step.jpeg_quality, needs_chroma_), step.jpeg_quality};
}

/// Over the image, the error is under 4 levels of 255 (36 dB); and no tile is much worse, as one with lettering or a
/// saturated edge may be.
bool ImageVersions::looks_the_same(const ImageVersion& version) const {
  constexpr int tile_side = 32;
  constexpr std::uint64_t most_mean_square = 16, most_tile_mean_square = 100;
  const media::Bitmap decoded = media::decode_image(version.bytes, "");
  std::uint64_t total = 0;
  for (int top = 0; top < pixels_.height; top += tile_side) {
    std::vector<std::uint32_t> tiles(pixels_.width / tile_side + 1);
    for (int y = top; y < std::min(top + tile_side, pixels_.height); ++y) {
      for (int x = 0; x < pixels_.width; ++x) {
        const std::uint8_t *was = pixels_.at(x, y), *now = decoded.at(x, y);
        if (use_.has_coverage && was[3] == 0) continue;
        for (int k = 0; k < 3; ++k) tiles[x / tile_side] += (now[k] - was[k]) * (now[k] - was[k]);
      }
    }
    if (std::ranges::max(tiles) > most_tile_mean_square * 3 * tile_side * tile_side) return false;
    for (const std::uint32_t tile : tiles) total += tile;
  }
  return total <= most_mean_square * 3 * (pixels_.rgba.size() / 4);
}

std::optional<ImageVersion> ImageVersions::unseen(ByteView source) const {
  constexpr int unseen_quality = 88, nearly_lossless_quality = 100, effort = 2;
  const bool was_lossy = !source.empty() && media::probe_image(source)->format != media::ImageFormat::png;
  std::optional<ImageVersion> best;
  if (!every_pixel_counts_ && !needs_chroma_ && allows_webp_) {
    best = lossy_webp(pixels_, unseen_quality, effort);
    // A small gain is not worth a second loss.
    if ((was_lossy && best->bytes.size() * 10 > source.size() * 9) || !looks_the_same(*best)) best.reset();
  }
  // Flat drawings are smaller without loss, and their PNG gives them away.
  if (was_lossy || (best && (source.empty() || best->bytes.size() * 2 < source.size()))) return best;
  // libwebp rounds no level where it must keep hidden colours.
  const bool exactly = every_pixel_counts_ || best || !allows_webp_ || shows_hidden_color();
  ImageVersion exact = exactly
                           ? lossless(pixels_, effort)
                           : ImageVersion{media::encode_webp(pixels_, {.lossless = true, .effort = 1, .nearly = true}),
                                          nearly_lossless_quality};
  return best && best->bytes.size() < exact.bytes.size() ? std::move(*best) : std::move(exact);
}

}  // namespace gg::fit
