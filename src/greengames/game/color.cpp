#include "greengames/game/color.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <ranges>

namespace gg::game {
namespace {

constexpr Color from_hex(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

struct NamedColor {
  std::string_view name;
  Color color;
};

constexpr auto palette = std::to_array<NamedColor>({
    {"blanco", from_hex(0xffffff)},
    {"negro", from_hex(0x1a1a1a)},
    {"gris", from_hex(0x8c9096)},
    {"rojo", from_hex(0xdc3c3c)},
    {"verde", from_hex(0x4caf50)},
    {"azul", from_hex(0x3c6edc)},
    {"amarillo", from_hex(0xf5d33c)},
    {"naranja", from_hex(0xf08c28)},
    {"morado", from_hex(0x8e50c8)},
    {"marron", from_hex(0x8b5a32)},
    {"rosa", from_hex(0xf08cb4)},
    {"celeste", from_hex(0x88bbff)},
    {"turquesa", from_hex(0x32c8be)},
    {"beige", from_hex(0xe1cda5)},
    {"dorado", from_hex(0xd4af37)},
    {"plateado", from_hex(0xc0c4cc)},
});

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  if (const auto named = std::ranges::find(palette, text, &NamedColor::name); named != palette.end()) {
    return named->color;
  }
  if (text.size() != 7 || text.front() != '#') return std::nullopt;
  std::uint32_t rgb = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data() + 1, end, rgb, 16).ptr != end) return std::nullopt;
  return from_hex(rgb);
}

std::string to_text(Color color) {
  const auto named = std::ranges::find(palette, color, &NamedColor::color);
  if (named != palette.end()) return std::string(named->name);
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

std::vector<std::string> color_names() {
  return palette | std::views::transform(&NamedColor::name) | std::ranges::to<std::vector<std::string>>();
}

}  // namespace gg::game
