// Lossy WebP always halves chroma, which colours bear and data does not: it smears one channel into the others. So a
// data map is lossless at the best grade, and a JPEG with whole chroma below it, until bytes are so short that WebP's
// other gains outweigh that. A grey map has no chroma to lose. Pixel art is lossless at every grade.

#include "greengames/fit/internal/surface/image_versions.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/media/image/pixel_art.hpp"

namespace gg::fit {
namespace {

using media::ImageRole;

/// By roughness.
constexpr std::array<int, ImageGrade::roughest + 1> qualities{90, 95, 93, 90, 87, 84, 80, 76,
                                                              70, 62, 54, 45, 36, 28, 20, 12};
constexpr int largest_webp_side = 16'383;
constexpr int tile_side = 32;
constexpr std::uint64_t most_mean_square = 16, most_tile_mean_square = 100;

bool is_grey(const media::Bitmap& pixels) {
  for (std::size_t at = 0; at < pixels.rgba.size(); at += 4) {
    if (pixels.rgba[at] != pixels.rgba[at + 1] || pixels.rgba[at] != pixels.rgba[at + 2]) return false;
  }
  return true;
}

/// The mean squared error of the worst tile, if each two by two pixels shared their chroma and nothing else were lost.
std::uint64_t loss_by_halved_chroma(const media::Bitmap& pixels) {
  std::uint64_t worst = 0;
  for (int top = 0; top + 1 < pixels.height; top += tile_side) {
    std::vector<std::uint32_t> tiles(pixels.width / tile_side + 1);
    for (int y = top; y + 1 < std::min(top + tile_side, pixels.height); y += 2) {
      for (int x = 0; x + 1 < pixels.width; x += 2) {
        glm::ivec3 sum(0);
        int squares = 0, alpha = 255;
        for (const std::uint8_t* pixel :
             {pixels.at(x, y), pixels.at(x + 1, y), pixels.at(x, y + 1), pixels.at(x + 1, y + 1)}) {
          const glm::ivec3 chroma =
              glm::ivec3(pixel[0], pixel[1], pixel[2]) - ((77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8);
          sum += chroma;
          squares += chroma.r * chroma.r + chroma.g * chroma.g + chroma.b * chroma.b;
          alpha &= pixel[3];
        }
        if (alpha == 255) tiles[x / tile_side] += squares - (sum.r * sum.r + sum.g * sum.g + sum.b * sum.b) / 4;
      }
    }
    worst = std::max<std::uint64_t>(worst, std::ranges::max(tiles));
  }
  return worst / (3 * tile_side * tile_side);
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
  return (every_pixel_counts_ ? media::resize : media::resize_sharply)(
      pixels, size.width, size.height, other_alpha ? ImageRole::data : use_.role, host_);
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

ImageVersion ImageVersions::at(ImageGrade grade) const {
  constexpr std::array quarters{1.F, 0.8409F, 0.7071F, 0.5946F};
  constexpr int block = 16, least_jpeg_side = 64;  // Below that, a JPEG's header outweighs its pixels.
  const auto scaled = [&](int side) {
    const int shrunk =
        static_cast<int>(std::ldexp(static_cast<float>(side) * quarters[grade.shrinks % 4], -grade.shrinks / 4));
    return shrunk > 8 * block && grade.shrinks % 4 != 0 ? (shrunk + block / 2) / block * block : std::max(1, shrunk);
  };
  const media::Bitmap smaller =
      grade.shrinks == 0 ? media::Bitmap() : resized(pixels_, {scaled(pixels_.width), scaled(pixels_.height)});
  const media::Bitmap& pixels = grade.shrinks == 0 ? pixels_ : smaller;
  const bool is_best = grade.roughness == 0;
  constexpr int last_whole_chroma = 6;
  const bool as_jpeg = !allows_webp_ || (needs_chroma_ && grade.roughness <= last_whole_chroma &&
                                         std::max(pixels.width, pixels.height) >= least_jpeg_side);
  if (pixel_art_ || (as_jpeg && use_.reads_alpha()) || (grade.shrinks == 0 && is_best && every_pixel_counts_))
    return lossless(pixels, 1);
  if (is_best && (as_jpeg || use_.holds_data)) return lossless(pixels, 0);
  const int quality = qualities[grade.roughness];
  if (!as_jpeg) return lossy_webp(pixels, quality, is_best ? 1 : 2);
  return {media::encode_jpeg(pixels, quality, needs_chroma_), quality};
}

/// Over the image, the error is under 4 levels of 255 (36 dB); and no tile is much worse, as one with lettering or a
/// saturated edge may be.
bool ImageVersions::looks_the_same(const ImageVersion& version) const {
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
  // Encoding is slow, so the lossy kind is not tried where it could save next to nothing, or is bound to show.
  constexpr std::size_t flat_pixels_a_byte = 32;
  const bool is_flat = !was_lossy && !source.empty() && source.size() * flat_pixels_a_byte < pixels_.rgba.size() / 4;
  std::optional<ImageVersion> best;
  if (!is_flat && !every_pixel_counts_ && !needs_chroma_ && allows_webp_ &&
      3 * loss_by_halved_chroma(pixels_) <= 4 * most_tile_mean_square) {
    best = lossy_webp(pixels_, unseen_quality, effort);
    // A small gain is not worth a second loss.
    if ((was_lossy && best->bytes.size() * 10 > source.size() * 9) || !looks_the_same(*best)) best.reset();
  }
  // Flat drawings are smaller without loss, and their PNG gives them away.
  if (was_lossy || (best && (source.empty() || best->bytes.size() * 2 < source.size()))) return best;
  // libwebp rounds no level where it must keep hidden colours.
  const bool exactly = is_flat || every_pixel_counts_ || best || !allows_webp_ || shows_hidden_color();
  ImageVersion exact = exactly
                           ? lossless(pixels_, effort)
                           : ImageVersion{media::encode_webp(pixels_, {.lossless = true, .effort = 1, .nearly = true}),
                                          nearly_lossless_quality};
  return best && best->bytes.size() < exact.bytes.size() ? std::move(*best) : std::move(exact);
}

}  // namespace gg::fit
