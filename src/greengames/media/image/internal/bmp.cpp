#include <algorithm>
#include <array>
#include <limits>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

constexpr std::size_t file_header_bytes = 14;
constexpr std::size_t core_header_bytes = 12;  // OS/2's, with 16-bit sides and three bytes for each palette entry.
constexpr std::size_t info_header_bytes = 40;

enum class Compression : std::uint32_t { plain = 0, runs_8 = 1, runs_4 = 2, masks = 3, alpha_masks = 6 };

struct BmpLayout {
  std::size_t header_bytes = 0;
  int width = 0;
  int height = 0;  ///< Negative where the top row comes first.
  int bits = 0;
  Compression compression = Compression::plain;

  [[nodiscard]] bool has_runs() const {
    return compression == Compression::runs_8 || compression == Compression::runs_4;
  }
};

std::optional<BmpLayout> read_layout(ByteView file) {
  if (file.size() < file_header_bytes + core_header_bytes || !as_text(file).starts_with("BM")) return std::nullopt;
  const std::size_t size = load<std::uint32_t>(&file[14]);
  if (size == core_header_bytes) {
    return BmpLayout{size, load<std::uint16_t>(&file[18]), load<std::uint16_t>(&file[20]),
                     load<std::uint16_t>(&file[24])};
  }
  if (size < info_header_bytes || size > 124 || file_header_bytes + size > file.size()) return std::nullopt;
  return BmpLayout{size, load<std::int32_t>(&file[18]), load<std::int32_t>(&file[22]), load<std::uint16_t>(&file[28]),
                   load<Compression>(&file[30])};
}

ByteView part(ByteView file, std::uint64_t start, std::uint64_t count) {
  if (start > file.size() || count > file.size() - start) throw Damage("the file is cut short");
  return file.subspan(start, count);
}

/// Where red, green, blue and alpha lie in a pixel of 16 bits or more.
std::array<std::uint32_t, 4> read_masks(ByteView file, const BmpLayout& layout) {
  if (layout.compression == Compression::plain) {
    if (layout.bits == 16) return {0x7c00, 0x3e0, 0x1f, 0};
    // The fourth byte is unused, unless a later kind of header names it as alpha.
    const bool names_alpha =
        layout.bits == 32 && layout.header_bytes >= 56 && load<std::uint32_t>(&file[66]) == 0xff000000;
    return {0xff0000, 0xff00, 0xff, names_alpha ? 0xff000000 : 0};
  }
  const bool has_alpha = layout.compression == Compression::alpha_masks || layout.header_bytes >= 56;
  const ByteView stored = part(file, file_header_bytes + info_header_bytes, has_alpha ? 16 : 12);
  std::array<std::uint32_t, 4> masks{};
  std::memcpy(masks.data(), stored.data(), stored.size());
  return masks;
}

std::uint8_t channel_of(std::uint32_t value, std::uint32_t mask, std::uint8_t absent) {
  if (mask == 0) return absent;
  const int shift = std::countr_zero(mask);
  const std::uint64_t most = mask >> shift;
  const std::uint64_t level = (value & mask) >> shift;
  return most == 255 ? level : (level * 255 + most / 2) / most;
}

/// The index of the pixel at `x` in a row of 1, 2, 4 or 8 bits a pixel.
std::size_t index_at(ByteView row, std::size_t x, int bits) {
  return row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1 << bits) - 1);
}

/// Calls `paint(x, row, index)` for each pixel of run-length data.
void read_runs(ByteView data, const BmpLayout& layout, const auto& paint) {
  std::size_t x = 0;
  std::size_t row = 0;
  for (std::size_t at = 0; row < static_cast<std::size_t>(std::abs(layout.height));) {
    const ByteView code = part(data, at, 2);
    at += 2;
    if (code[0] > 0) {
      for (std::size_t i = 0; i < code[0]; ++i)
        paint(x++, row, index_at(code.subspan(1), i % (8 / layout.bits), layout.bits));
    } else if (code[1] == 0) {
      x = 0;
      ++row;
    } else if (code[1] == 1) {
      return;
    } else if (code[1] == 2) {
      const ByteView jump = part(data, at, 2);
      at += 2;
      x += jump[0];
      row += jump[1];
    } else {
      const ByteView literal = part(data, at, (code[1] * layout.bits + 15) / 16 * 2);
      at += literal.size();
      for (std::size_t i = 0; i < code[1]; ++i) paint(x++, row, index_at(literal, i, layout.bits));
    }
  }
}

}  // namespace

std::optional<Header> probe_bmp(ByteView file) {
  const auto layout = read_layout(file);
  if (!layout || layout->height == std::numeric_limits<int>::min()) return std::nullopt;
  if (!std::ranges::contains(std::array{1, 2, 4, 8, 16, 24, 32}, layout->bits)) return std::nullopt;
  return Header{
      {ImageFormat::bmp, layout->width, std::abs(layout->height), layout->bits % 16 == 0 || layout->has_runs(), false},
      layout->has_runs() ? 128U : 8U};
}

void decode_bmp(ByteView file, Bitmap& bitmap) {
  const BmpLayout layout = *read_layout(file);
  const bool masked = layout.compression == Compression::masks || layout.compression == Compression::alpha_masks;
  const bool known = layout.compression == Compression::plain || (layout.bits >= 16 ? masked : layout.has_runs());
  if (!known) throw Damage("its compression is not supported");
  const std::uint64_t data_start = load<std::uint32_t>(&file[10]);
  const auto pixel_at = [&](std::size_t x, std::size_t row) {
    return bitmap.at(static_cast<int>(x), static_cast<int>(layout.height < 0 ? row : bitmap.height - 1 - row));
  };
  const std::size_t width = bitmap.width;
  const std::size_t entry_bytes = layout.header_bytes == core_header_bytes ? 3 : 4;
  const auto paint = [&](std::size_t x, std::size_t row, std::size_t index) {
    if (x >= width) return;
    const ByteView entry = part(file, file_header_bytes + layout.header_bytes + index * entry_bytes, 3);
    std::ranges::copy(std::array<std::uint8_t, 4>{entry[2], entry[1], entry[0], 255}, pixel_at(x, row));
  };
  if (layout.has_runs()) return read_runs(file.subspan(part(file, 0, data_start).size()), layout, paint);

  const auto masks = read_masks(file, layout);
  const std::size_t stride = (width * layout.bits + 31) / 32 * 4;
  for (std::size_t row = 0; row < static_cast<std::size_t>(bitmap.height); ++row) {
    const ByteView stored = part(file, data_start + row * stride, (width * layout.bits + 7) / 8);
    for (std::size_t x = 0; x < width; ++x) {
      if (layout.bits <= 8) {
        paint(x, row, index_at(stored, x, layout.bits));
        continue;
      }
      std::uint32_t value = 0;
      std::memcpy(&value, &stored[x * layout.bits / 8], layout.bits / 8);
      for (int channel = 0; channel < 4; ++channel)
        pixel_at(x, row)[channel] = channel_of(value, masks[channel], channel == 3 ? 255 : 0);
    }
  }
  show_if_all_transparent(bitmap);
}

}  // namespace gg::media
