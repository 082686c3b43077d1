#include <algorithm>
#include <array>
#include <bit>

#include "greengames/contract/internal/rules/inspection.hpp"

namespace gg::contract {
namespace {

bool png_reaches_pixels(ByteView file) {
  struct FixedChunk {
    std::string_view type;
    std::size_t length;
  };
  constexpr auto fixed = std::to_array<FixedChunk>({{"IHDR", 13}, {"sRGB", 1}, {"pHYs", 9}, {"gAMA", 4}, {"cHRM", 32}});
  for (std::uint64_t at = 8; at + 8 < file.size();) {
    const std::uint64_t length = std::byteswap(load<std::uint32_t>(&file[at]));
    const std::string_view type = as_text(file.subspan(at + 4, 4));
    if (type == "IDAT") return true;
    const auto rule = std::ranges::find(fixed, type, &FixedChunk::type);
    if (rule != fixed.end() && rule->length != length) return false;
    at += length + 12;  // With its length, type and checksum.
  }
  return false;
}

bool jpeg_reaches_pixels(ByteView file) {
  constexpr std::uint8_t start_of_scan = 0xda;
  for (std::size_t at = 2; at + 9 < file.size() && file[at] == 0xff;) {
    const std::uint8_t marker = file[at + 1];
    if (marker == start_of_scan) return true;
    const bool is_frame = marker >> 4 == 0xc && (marker == 0xc0 || marker % 4 != 0);
    if (is_frame && file[at + 9] != 1 && file[at + 9] != 3) return false;
    at += marker == 0xff ? 1 : 2 + std::byteswap(load<std::uint16_t>(&file[at + 2]));
  }
  return false;
}

}  // namespace

std::optional<GpuImage> probe_gpu_image(ByteView file) {
  const std::string_view text = as_text(file);
  if (text.size() < 32) return std::nullopt;
  if (text.starts_with("\xabKTX 20\xbb\r\n\x1a\n"))
    return GpuImage{"image/ktx2", load<std::uint32_t>(&file[20]), load<std::uint32_t>(&file[24])};
  // An AVIF file's size follows the name and the version of the first box of this type.
  const std::size_t box = text.substr(4).starts_with("ftypavi") ? text.find("ispe") : text.size();
  if (box > text.size() - 16) return std::nullopt;
  return GpuImage{"image/avif", std::byteswap(load<std::uint32_t>(&file[box + 8])),
                  std::byteswap(load<std::uint32_t>(&file[box + 12]))};
}

bool has_sound_header(ByteView file, media::ImageFormat format) {
  if (format == media::ImageFormat::png) return png_reaches_pixels(file);
  if (format == media::ImageFormat::jpeg) return jpeg_reaches_pixels(file);
  return format == media::ImageFormat::webp;
}

}  // namespace gg::contract
