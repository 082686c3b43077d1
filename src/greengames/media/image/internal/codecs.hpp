#pragma once

#include <bit>
#include <stdexcept>

#include "greengames/media/image/image.hpp"

/// What each image format's file gives to image.cpp.
namespace gg::media {

struct Header {
  ImageInfo info;
  std::uint64_t most_pixels_per_byte = 1;  ///< The best that the format's compression can do.
  bool shrinks_as_read = false;
};

/// Thrown by a decoder, with the cause.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
[[nodiscard]] T load_big_endian(const std::uint8_t* at) {
  return std::byteswap(load<T>(at));
}

[[nodiscard]] std::optional<Header> probe_png(ByteView file);
[[nodiscard]] std::optional<Header> probe_jpeg(ByteView file);
[[nodiscard]] std::optional<Header> probe_webp(ByteView file);
[[nodiscard]] std::optional<Header> probe_tga(ByteView file);
[[nodiscard]] std::optional<Header> probe_bmp(ByteView file);

/// Whether every chunk up to the closing one is there, with the right checksum.
[[nodiscard]] bool is_whole_png(ByteView file);

// Each takes a file that its probe accepted, and fills a bitmap of the probed size.
void decode_png(ByteView file, Bitmap& bitmap);
void decode_jpeg(ByteView file, Bitmap& bitmap);
void decode_webp(ByteView file, Bitmap& bitmap);
void decode_tga(ByteView file, Bitmap& bitmap);
void decode_bmp(ByteView file, Bitmap& bitmap);

// The same for a file that `shrinks_as_read`, and a bitmap whose sides are those probed over `factor`: 2, 4 or 8.
void decode_png_shrunk(ByteView file, int factor, const Coarsening& coarsening, Bitmap& bitmap);
void decode_jpeg_shrunk(ByteView file, int factor, Bitmap& bitmap);

/// For the commonest kind of PNG. False where the file is of another kind, or damaged, or for the last not opaque.
[[nodiscard]] bool is_plain_png(ByteView file);
[[nodiscard]] bool decode_plain_png(ByteView file, Bitmap& bitmap);
[[nodiscard]] bool is_plain_opaque_png(ByteView file);

/// TGA and BMP writers often leave an unused fourth channel at zero, which does not mean an invisible image.
void show_if_all_transparent(Bitmap& bitmap);

}  // namespace gg::media
