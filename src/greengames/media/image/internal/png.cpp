#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <functional>
#include <numeric>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

constexpr std::string_view signature("\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR", 16);
constexpr std::size_t header_end = 33;
constexpr std::size_t deflate_best_ratio = 1032;

using Cause = std::array<char, 160>;

[[noreturn]] void on_error(png_structp png, const char* message) {
  auto* cause = static_cast<Cause*>(png_get_error_ptr(png));
  std::snprintf(cause->data(), cause->size(), "%s", message);
  png_longjmp(png, 1);
}

void on_warning(png_structp, const char*) {}

void read_bytes(png_structp png, png_bytep to, std::size_t count) {
  auto* rest = static_cast<ByteView*>(png_get_io_ptr(png));
  if (count > rest->size()) png_error(png, "the file is cut short");
  std::memcpy(to, rest->data(), count);
  *rest = rest->subspan(count);
}

void write_bytes(png_structp png, png_bytep from, std::size_t count) {
  append(*static_cast<Bytes*>(png_get_io_ptr(png)), {from, count});
}

// libpng reports errors by longjmp, so these two hold nothing with a destructor.

/// Fills `bitmap` that many times over, calling `take(band)` after each.
bool read_rows(png_structp png, png_infop info, Bitmap& bitmap, int bands, const std::function<void(int)>& take) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All optional chunks but tRNS.
  png_read_info(png, info);
  png_set_expand(png);
  png_set_scale_16(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  for (int band = 0; band < bands; ++band) {
    for (int row = 0; row < passes * bitmap.height; ++row)
      png_read_row(png, bitmap.at(0, row % bitmap.height), nullptr);
    take(band);
  }
  png_read_end(png, nullptr);
  return true;
}

bool write_rows(png_structp png, png_infop info, const Bitmap& bitmap) {
  if (setjmp(png_jmpbuf(png)) != 0) return false;
  const bool opaque = is_opaque(bitmap);
  png_set_IHDR(png, info, bitmap.width, bitmap.height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_compression_level(png, 4);  // Higher levels take several times as long for a few percent.
  png_write_info(png, info);
  if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER);
  for (int y = 0; y < bitmap.height; ++y) png_write_row(png, bitmap.at(0, y));
  png_write_end(png, nullptr);
  return true;
}

bool has_transparency_chunk(ByteView file) {
  for (std::uint64_t at = header_end; at + 8 <= file.size();
       at += std::uint64_t{12} + load_big_endian<std::uint32_t>(&file[at])) {
    const std::string_view type = as_text(file.subspan(at + 4, 4));
    if (type == "tRNS" || type == "IDAT") return type == "tRNS";
  }
  return false;
}

void read_bands(ByteView file, Bitmap& bitmap, int bands, const std::function<void(int)>& take) {
  struct Reader {
    Cause cause{};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &cause, on_error, on_warning);
    png_infop info = png_create_info_struct(png);

    ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }
  } reader;
  png_set_read_fn(reader.png, &file, read_bytes);
  if (reader.info == nullptr || !read_rows(reader.png, reader.info, bitmap, bands, take))
    throw Damage(reader.cause.data());
}

}  // namespace

std::optional<Header> probe_png(ByteView file) {
  if (file.size() < header_end || !as_text(file).starts_with(signature)) return std::nullopt;
  constexpr std::array<std::size_t, 7> channels_by_type{1, 0, 3, 1, 2, 0, 4};
  const std::uint8_t type = file[25];
  const std::size_t bits = type < channels_by_type.size() ? channels_by_type[type] * file[24] : 0;
  if (bits == 0) return std::nullopt;
  return Header{{ImageFormat::png, load_big_endian<std::int32_t>(&file[16]), load_big_endian<std::int32_t>(&file[20]),
                 (type & PNG_COLOR_MASK_ALPHA) != 0 || has_transparency_chunk(file)},
                deflate_best_ratio * 8 / bits,
                file[28] == PNG_INTERLACE_NONE};
}

bool is_whole_png(ByteView file) {
  bool has_pixels = false;
  for (ByteView rest = file.subspan(8); rest.size() >= 12;) {
    const std::size_t size = load_big_endian<std::uint32_t>(rest.data());
    if (size > rest.size() - 12 ||
        libdeflate_crc32(0, &rest[4], size + 4) != load_big_endian<std::uint32_t>(&rest[size + 8]))
      break;
    const std::string_view type = as_text(rest.subspan(4, 4));
    if (type == "IEND") return has_pixels;
    has_pixels |= type == "IDAT";
    rest = rest.subspan(size + 12);
  }
  return false;
}

void decode_png(ByteView file, Bitmap& bitmap) {
  if (!decode_plain_png(file, bitmap)) read_bands(file, bitmap, 1, [](int) {});
}

void decode_png_shrunk(ByteView file, int factor, const Coarsening& coarsening, Bitmap& bitmap) {
  constexpr int most_rows = 16;
  const int rows = std::gcd(bitmap.height, most_rows);  // Of the result, in each band.
  Bitmap band(bitmap.width * factor, rows * factor);
  read_bands(file, band, bitmap.height / rows, [&](int number) {
    if (!coarsening.reads_alpha) make_opaque(band);
    std::ranges::copy(resize(band, bitmap.width, rows, coarsening.role).rgba, bitmap.at(0, number * rows));
  });
}

Bytes encode_png(const Bitmap& bitmap) {
  Bytes file;
  Cause cause{};
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &cause, on_error, on_warning);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(png, &file, write_bytes, [](png_structp) {});
  const bool written = info != nullptr && write_rows(png, info, bitmap);
  png_destroy_write_struct(&png, &info);
  if (!written) throw std::runtime_error(std::string("PNG encoder: ") + cause.data());
  return file;
}

}  // namespace gg::media
