// Nearly every texture is a PNG of 8-bit RGB or RGBA in one pass. libdeflate inflates those whole, several times as
// fast as libpng streams them, and their filters are undone a pixel at a time in a vector. Whatever is otherwise, or
// wrong in any way, is left to libpng, which also words the error.

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <memory>

#include "greengames/core/limits.hpp"
#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

enum class Filter : std::uint8_t { plain, left, above, average, paeth };

/// Past this, holding the filtered rows beside the pixels would cost too much.
constexpr std::uint64_t most_inflated_bytes = 72 * limits::mebibyte;

/// Each row is its `Filter`, and then what that leaves of its pixels.
struct FilteredRows {
  std::size_t channels = 0;
  std::size_t width = 0;
  std::size_t height = 0;
  std::unique_ptr<std::uint8_t[]> bytes;

  [[nodiscard]] std::size_t stride() const { return 1 + channels * width; }
  [[nodiscard]] Filter filter(std::size_t y) const { return static_cast<Filter>(bytes[y * stride()]); }
  [[nodiscard]] const std::uint8_t* row(std::size_t y) const { return &bytes[y * stride() + 1]; }
};

std::optional<FilteredRows> inflate_rows(ByteView file) {
  constexpr std::string_view rgb("\x08\x02\0\0\0", 5), rgba("\x08\x06\0\0\0", 5);
  const std::string_view kind = as_text(file.subspan(24, 5));
  FilteredRows rows{kind == rgb ? 3U : 4U, load_big_endian<std::uint32_t>(&file[16]),
                    load_big_endian<std::uint32_t>(&file[20])};
  if ((kind != rgb && kind != rgba) || rows.width == 0 || rows.height == 0 || rows.width > most_inflated_bytes ||
      std::uint64_t{rows.stride()} * rows.height > most_inflated_bytes || !is_whole_png(file)) {
    return std::nullopt;
  }
  Bytes stream;
  for (ByteView rest = file.subspan(8); as_text(rest.subspan(4, 4)) != "IEND";) {
    const std::size_t size = load_big_endian<std::uint32_t>(rest.data());
    if (as_text(rest.subspan(4, 4)) == "tRNS") return std::nullopt;
    if (as_text(rest.subspan(4, 4)) == "IDAT") append(stream, rest.subspan(8, size));
    rest = rest.subspan(size + 12);
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  const std::size_t size = rows.stride() * rows.height;
  rows.bytes = std::make_unique_for_overwrite<std::uint8_t[]>(size + 1);  // An RGB pixel is loaded as four bytes.
  rows.bytes[size] = 0;
  if (!inflater || libdeflate_zlib_decompress(inflater.get(), stream.data(), stream.size(), rows.bytes.get(), size,
                                              nullptr) != LIBDEFLATE_SUCCESS) {
    return std::nullopt;
  }
  for (std::size_t y = 0; y < rows.height; ++y) {
    if (rows.filter(y) > Filter::paeth) return std::nullopt;
  }
  return rows;
}

/// A pixel's channels, with room for their sums. The upper half is idle.
using Lanes16 [[gnu::vector_size(16)]] = std::int16_t;
using Lanes8 [[gnu::vector_size(16)]] = std::uint8_t;
using Lanes32 [[gnu::vector_size(16)]] = std::uint32_t;

Lanes16 levels_at(const std::uint8_t* pixel) {
  const auto bytes = std::bit_cast<Lanes8>(Lanes32{load<std::uint32_t>(pixel)});
  return std::bit_cast<Lanes16>(
      __builtin_shufflevector(bytes, Lanes8{}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
}

Lanes16 magnitude(Lanes16 levels) { return levels > -levels ? levels : -levels; }

/// `predict(left, above, above_left)` gives what the row's writer took off each pixel.
void unfilter(const FilteredRows& rows, std::size_t y, const std::uint8_t* before, std::uint8_t* out,
              const auto& predict) {
  using Narrow [[gnu::vector_size(8)]] = std::uint8_t;
  const Lanes16 alpha{0, 0, 0, static_cast<std::int16_t>(rows.channels == 3 ? 255 : 0)};
  const std::uint8_t* in = rows.row(y);
  Lanes16 left{}, corner{};
  for (std::size_t x = 0, width = rows.width, step = rows.channels; x < width; ++x, in += step) {
    const Lanes16 above = levels_at(before + 4 * x);
    left = (levels_at(in) + predict(left, above, corner)) & 255;
    corner = above;
    const auto pixel = __builtin_convertvector(left | alpha, Narrow);
    std::memcpy(out + 4 * x, &pixel, 4);
  }
}

Lanes16 paeth(Lanes16 left, Lanes16 above, Lanes16 corner) {
  const Lanes16 from_left = magnitude(above - corner), from_above = magnitude(left - corner),
                from_corner = magnitude(left + (above - corner - corner));
  const Lanes16 other = from_above > from_corner ? corner : above;
  return from_left > (from_above < from_corner ? from_above : from_corner) ? other : left;
}

}  // namespace

bool is_plain_png(ByteView file) { return inflate_rows(file).has_value(); }

bool decode_plain_png(ByteView file, Bitmap& bitmap) {
  const std::optional<FilteredRows> rows = inflate_rows(file);
  if (!rows) return false;
  const Bytes nothing(4 * rows->width);
  for (int y = 0; y < bitmap.height; ++y) {
    const auto undo = [&](const auto& predict) {
      unfilter(*rows, y, y == 0 ? nothing.data() : bitmap.at(0, y - 1), bitmap.at(0, y), predict);
    };
    switch (rows->filter(y)) {
      case Filter::plain:
        undo([](Lanes16, Lanes16, Lanes16) { return Lanes16{}; });
        break;
      case Filter::left:
        undo([](Lanes16 left, Lanes16, Lanes16) { return left; });
        break;
      case Filter::above:
        undo([](Lanes16, Lanes16 above, Lanes16) { return above; });
        break;
      case Filter::average:
        undo([](Lanes16 left, Lanes16 above, Lanes16) { return (left + above) >> 1; });
        break;
      case Filter::paeth:
        undo([](Lanes16 left, Lanes16 above, Lanes16 corner) { return paeth(left, above, corner); });
        break;
    }
  }
  return true;
}

bool is_plain_opaque_png(ByteView file) {
  const std::optional<FilteredRows> rows = inflate_rows(file);
  if (!rows || rows->channels == 3) return rows.has_value();
  // Where all is opaque, a filter leaves the same of each pixel's alpha but the first. Outside the image it reads zero.
  for (std::size_t y = 0; y < rows->height; ++y) {
    const int above = y == 0 ? 0 : 255;
    const auto left_of_alpha = [&](int left) {
      const std::array predictions{0, left, above, (left + above) / 2, std::max(left, above)};
      return 255 - predictions[static_cast<std::size_t>(rows->filter(y))];
    };
    const std::uint8_t* alpha = rows->row(y) + 3;
    int strays = alpha[0] ^ left_of_alpha(0);
    const int usual = left_of_alpha(255);
    for (std::size_t x = 1; x < rows->width; ++x) strays |= alpha[4 * x] ^ usual;
    if (strays != 0) return false;
  }
  return true;
}

}  // namespace gg::media
