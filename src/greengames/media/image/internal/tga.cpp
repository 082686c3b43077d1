#include <algorithm>
#include <array>

#include "greengames/media/image/internal/codecs.hpp"

namespace gg::media {
namespace {

constexpr std::size_t header_bytes = 18;
constexpr std::size_t longest_run = 128;

using Pixel = std::array<std::uint8_t, 4>;

enum class Kind : std::uint8_t { mapped = 1, color = 2, grey = 3 };

struct TgaLayout {
  ByteView file;
  int has_map = file[1];
  Kind kind = static_cast<Kind>(file[2] & ~8);
  bool packed = (file[2] & 8) != 0;
  std::size_t first_entry = load<std::uint16_t>(&file[3]);
  std::size_t entries = has_map != 0 ? load<std::uint16_t>(&file[5]) : 0;
  int entry_bits = file[7];
  int bits = file[16];
  int descriptor = file[17];  ///< Alpha bits in 0 to 3, right to left in 4, top to bottom in 5.
};

bool is_color_depth(int bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

/// Whether the spare bits of a colour are alpha. TGA 2 may say so in its extension area; else the header does, though
/// for a palette it counts the bits of the indices.
bool states_alpha(const TgaLayout& layout) {
  constexpr std::size_t footer_bytes = 26, attribute_type_at = 494;
  constexpr std::uint8_t alpha = 3;
  const ByteView file = layout.file;
  if (file.size() >= footer_bytes && as_text(file).ends_with(std::string_view("TRUEVISION-XFILE.\0", 18))) {
    const std::uint64_t area = load<std::uint32_t>(&file[file.size() - footer_bytes]);
    if (area > 0 && area + attribute_type_at < file.size()) return file[area + attribute_type_at] >= alpha;
  }
  return (layout.descriptor & 15) != 0 || (layout.kind == Kind::mapped && layout.entry_bits == 32);
}

Pixel read_color(const std::uint8_t* at, int bits, bool has_alpha) {
  if (bits > 16) return {at[2], at[1], at[0], bits == 32 && has_alpha ? at[3] : std::uint8_t{255}};
  const unsigned value = load<std::uint16_t>(at);
  const auto widen = [&](int shift) { return static_cast<std::uint8_t>(((value >> shift & 31) * 255 + 15) / 31); };
  return {widen(10), widen(5), widen(0),
          static_cast<std::uint8_t>(has_alpha && bits == 16 && value >> 15 == 0 ? 0 : 255)};
}

const std::uint8_t* take(ByteView& rest, std::size_t count) {
  if (count > rest.size()) throw Damage("the file is cut short");
  const std::uint8_t* start = rest.data();
  rest = rest.subspan(count);
  return start;
}

/// Puts the pixels, which were stored in the file's order, top row first and left to right.
void turn_upright(Bitmap& bitmap, int descriptor) {
  for (int y = 0; (descriptor & 32) == 0 && y < bitmap.height / 2; ++y) {
    std::swap_ranges(bitmap.at(0, y), bitmap.at(0, y + 1), bitmap.at(0, bitmap.height - 1 - y));
  }
  for (int y = 0; (descriptor & 16) != 0 && y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width / 2; ++x) {
      std::swap_ranges(bitmap.at(x, y), bitmap.at(x + 1, y), bitmap.at(bitmap.width - 1 - x, y));
    }
  }
}

}  // namespace

/// TGA has no signature, so every field of the header must make sense.
std::optional<Header> probe_tga(ByteView file) {
  if (file.size() <= header_bytes) return std::nullopt;
  const TgaLayout layout{file};
  const bool narrow = layout.bits == 8 || layout.bits == 16;
  const bool known = (layout.kind == Kind::mapped && narrow && layout.has_map == 1) ||
                     (layout.kind == Kind::color && is_color_depth(layout.bits)) ||
                     (layout.kind == Kind::grey && narrow);
  if (!known || layout.has_map > 1 || (layout.has_map == 1 && !is_color_depth(layout.entry_bits)) ||
      layout.descriptor >= 64) {
    return std::nullopt;
  }
  const int color_bits = layout.kind == Kind::mapped ? layout.entry_bits : layout.bits;
  return Header{{ImageFormat::tga, load<std::uint16_t>(&file[12]), load<std::uint16_t>(&file[14]),
                 color_bits % 16 == 0 && states_alpha(layout), false},
                layout.packed ? longest_run / (1 + (layout.bits + 7) / 8) + 1 : 1};
}

void decode_tga(ByteView file, Bitmap& bitmap) {
  const TgaLayout layout{file};
  ByteView rest = file;
  take(rest, header_bytes + file[0]);
  const std::size_t entry_bytes = (layout.entry_bits + 7) / 8;
  const std::uint8_t* map = take(rest, layout.entries * entry_bytes);
  const bool has_alpha = states_alpha(layout);
  const auto next_pixel = [&]() -> Pixel {
    const std::uint8_t* at = take(rest, (layout.bits + 7) / 8);
    if (layout.kind == Kind::color) return read_color(at, layout.bits, has_alpha);
    if (layout.kind == Kind::grey)
      return {at[0], at[0], at[0], layout.bits == 16 && has_alpha ? at[1] : std::uint8_t{255}};
    const std::size_t entry = (layout.bits == 8 ? at[0] : load<std::uint16_t>(at)) - layout.first_entry;
    if (entry >= layout.entries) throw Damage("a pixel is outside the palette");
    return read_color(map + entry * entry_bytes, layout.entry_bits, has_alpha);
  };

  const std::size_t pixels = bitmap.rgba.size() / 4;
  for (std::size_t done = 0; done < pixels;) {
    const std::uint8_t packet = layout.packed ? *take(rest, 1) : longest_run - 1;
    const std::size_t end = std::min(pixels, done + packet % longest_run + 1);
    Pixel pixel{};
    for (const std::size_t first = done; done < end; ++done) {
      if (done == first || packet < longest_run) pixel = next_pixel();
      std::memcpy(&bitmap.rgba[done * 4], pixel.data(), 4);
    }
  }
  turn_upright(bitmap, layout.descriptor);
  show_if_all_transparent(bitmap);
}

Bytes encode_tga(const Bitmap& bitmap) {
  constexpr std::uint8_t bits = 32, top_first_with_alpha = 0x28;
  Bytes file{0, 0, static_cast<std::uint8_t>(Kind::color), 0, 0, 0, 0, 0, 0, 0, 0, 0};
  append_value(file, std::array{static_cast<std::uint16_t>(bitmap.width), static_cast<std::uint16_t>(bitmap.height)});
  append_value(file, std::array{bits, top_first_with_alpha});
  append(file, bitmap.rgba);
  for (std::size_t at = header_bytes; at < file.size(); at += 4) std::swap(file[at], file[at + 2]);
  return file;
}

}  // namespace gg::media
