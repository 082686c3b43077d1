#include "greengames/media/image/pixel_art.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "greengames/core/diagnostic.hpp"

namespace gg::media {
namespace {

constexpr std::size_t palette_colors = 256;

/// Past this side, a flat diagram or a grey photograph is likelier, so art must have fewer colours and be busy.
constexpr int sprite_side = 128;
constexpr std::size_t sheet_colors = 64;
constexpr std::size_t sheet_pixels_per_edge = 12;

/// Past this side, a texture is seldom seen large enough for its filter to matter.
constexpr int largest_magnified_side = 256;

/// Pixels that cannot be seen are all alike.
std::uint32_t shown_at(const Bitmap& bitmap, int x, int y) {
  return bitmap.at(x, y)[3] == 0 ? 0 : load<std::uint32_t>(bitmap.at(x, y));
}

/// It stops once it is past a palette's.
std::size_t count_colors(const Bitmap& bitmap) {
  std::unordered_set<std::uint32_t> colors;
  std::uint32_t last = 0;
  for (int y = 0; y < bitmap.height && colors.size() <= palette_colors; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const std::uint32_t color = shown_at(bitmap, x, y);
      if (std::exchange(last, color) != color) colors.insert(color);
    }
  }
  return colors.size();
}

/// The side of the largest squares of one colour that tile the bitmap.
int drawn_pixel_side(const Bitmap& bitmap) {
  int side = std::gcd(bitmap.width, bitmap.height);
  for (int y = 0; y < bitmap.height && side > 1; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const std::uint32_t color = shown_at(bitmap, x, y);
      if (x > 0 && color != shown_at(bitmap, x - 1, y)) side = std::gcd(side, x);
      if (y > 0 && color != shown_at(bitmap, x, y - 1)) side = std::gcd(side, y);
    }
  }
  return side;
}

Bitmap point_sampled(const Bitmap& bitmap, Size size) {
  Bitmap result(size.width, size.height);
  const auto middle = [](int cell, int from, int to) { return (2 * cell + 1) * from / (2 * to); };
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::memcpy(result.at(x, y),
                  bitmap.at(middle(x, bitmap.width, size.width), middle(y, bitmap.height, size.height)), 4);
    }
  }
  return result;
}

/// Whether the step from `here` to `next` is too slight to be drawn, or goes on from `before` as in a gradient.
bool is_soft_step(std::uint32_t before, std::uint32_t here, std::uint32_t next) {
  bool slight = true, goes_on = before != here, widely = false;
  for (int shift = 0; shift < 32; shift += 8) {
    const auto level = [&](std::uint32_t color) { return static_cast<int>(color >> shift & 255); };
    const int into = level(here) - level(before), out = level(next) - level(here);
    slight &= std::abs(out) <= 2;
    goes_on &= into * out >= 0;
    widely |= into * out > 0;
  }
  return slight || (goes_on && widely);
}

}  // namespace

bool has_few_colors(const Bitmap& bitmap) { return count_colors(bitmap) <= palette_colors; }

// Of the steps between neighbours, at least half are soft in a gradient or along a smoothed edge, and at most a third
// in speckles.
bool is_pixel_art(const Bitmap& bitmap) {
  const std::size_t colors = count_colors(bitmap);
  if (colors > palette_colors) return false;
  const int block = drawn_pixel_side(bitmap);
  const Bitmap art = point_sampled(bitmap, {bitmap.width / block, bitmap.height / block});
  const bool is_sheet = std::max(art.width, art.height) > sprite_side;
  if (is_sheet && block == 1 && colors > sheet_colors) return false;
  std::size_t steps = 0, soft = 0;
  const auto look = [&](int x, int y, int right, int down) {
    if (x + right == art.width || y + down == art.height) return;
    const std::uint32_t here = shown_at(art, x, y), next = shown_at(art, x + right, y + down);
    if (here == next) return;
    ++steps;
    soft += is_soft_step(shown_at(art, std::max(x - right, 0), std::max(y - down, 0)), here, next) ? 1 : 0;
  };
  for (int y = 0; y < art.height; ++y) {
    for (int x = 0; x < art.width; ++x) look(x, y, 1, 0), look(x, y, 0, 1);
  }
  return soft * 5 < steps * 2 && (!is_sheet || block > 1 || steps * sheet_pixels_per_edge >= art.rgba.size() / 4);
}

bool needs_sharp_pixels(ByteView file) {
  const auto info = probe_image(file);
  if (!info || info->format == ImageFormat::jpeg || std::max(info->width, info->height) > largest_magnified_side)
    return false;
  try {
    return is_pixel_art(decode_image(file, ""));
  } catch (const Refusal&) {
    return false;  // Whoever needs its pixels reports that.
  }
}

Bitmap shrink_pixel_art(const Bitmap& bitmap, int side) {
  const int longest = std::max(bitmap.width, bitmap.height);
  if (longest <= side) return bitmap;
  const int drawn = longest / drawn_pixel_side(bitmap);
  return point_sampled(bitmap, size_within(bitmap.width, bitmap.height, drawn <= side ? side / drawn * drawn : side));
}

}  // namespace gg::media
