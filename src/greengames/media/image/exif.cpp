#include <algorithm>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

constexpr std::uint16_t orientation_tag = 0x112;
constexpr std::size_t tag_entry_bytes = 12;

constexpr std::string_view exif_label("Exif\0\0", 6);

ByteView jpeg_exif(ByteView file) {
  for (std::size_t at = 2; at + 4 <= file.size() && file[at] == 0xff && file[at + 1] != 0xda;) {
    const std::size_t size = load_big_endian<std::uint16_t>(&file[at + 2]);
    if (size < 2 || at + 2 + size > file.size()) break;
    const ByteView body = file.subspan(at + 4, size - 2);
    if (as_text(body).starts_with(exif_label)) return body;
    at += 2 + size;
  }
  return {};
}

/// A chunk of PNG has its size, its type, its body and a checksum. One of WebP has its type first, and is padded.
ByteView chunk_exif(ByteView file, bool png) {
  for (std::size_t at = png ? 8 : 12; at + 8 <= file.size();) {
    const std::size_t size = png ? load_big_endian<std::uint32_t>(&file[at]) : load<std::uint32_t>(&file[at + 4]);
    if (size > file.size() - at - 8) break;
    if (as_text(file).substr(png ? at + 4 : at, 4) == (png ? "eXIf" : "EXIF")) return file.subspan(at + 8, size);
    at += 8 + size + (png ? 4 : size % 2);
  }
  return {};
}

/// The TIFF structure that holds the Exif data, or nothing. Some writers put JPEG's label before it in any format.
ByteView find_exif(ByteView file) {
  const std::string_view text = as_text(file);
  ByteView exif;
  if (text.starts_with("\xff\xd8")) exif = jpeg_exif(file);
  if (text.starts_with("\x89PNG") || text.starts_with("RIFF")) exif = chunk_exif(file, text[0] != 'R');
  return exif.subspan(as_text(exif).starts_with(exif_label) ? exif_label.size() : 0);
}

/// Exif's number, from 1 (upright) to 8.
int read_orientation(ByteView tiff) {
  if (tiff.size() < 8) return 1;
  const auto read = [&]<class T>(std::size_t at, T) {
    return tiff[0] == 'M' ? load_big_endian<T>(&tiff[at]) : load<T>(&tiff[at]);
  };
  const std::uint64_t table = read(4, std::uint32_t{});
  if (table + 2 > tiff.size()) return 1;
  const std::uint64_t end =
      std::min<std::uint64_t>(tiff.size(), table + 2 + read(table, std::uint16_t{}) * tag_entry_bytes);
  for (std::size_t at = table + 2; at + tag_entry_bytes <= end; at += tag_entry_bytes) {
    if (read(at, std::uint16_t{}) == orientation_tag) return read(at + 8, std::uint16_t{});
  }
  return 1;
}

}  // namespace

bool turn_as_photographed(Bitmap& bitmap, ByteView file) { return orient(bitmap, read_orientation(find_exif(file))); }

bool orient(Bitmap& bitmap, int orientation) {
  if (orientation < 2 || orientation > 8) return false;
  const bool transposed = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap turned = transposed ? Bitmap(bitmap.height, bitmap.width) : Bitmap(bitmap.width, bitmap.height);
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const std::uint8_t* pixel =
          bitmap.at(from_right ? bitmap.width - 1 - x : x, from_bottom ? bitmap.height - 1 - y : y);
      std::memcpy(transposed ? turned.at(y, x) : turned.at(x, y), pixel, 4);
    }
  }
  bitmap = std::move(turned);
  return true;
}

}  // namespace gg::media
