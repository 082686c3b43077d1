#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gg::game {

/// sRGB.
struct Color {
  std::uint8_t red = 255;
  std::uint8_t green = 255;
  std::uint8_t blue = 255;

  bool operator==(const Color&) const = default;
};

/// Reads a name such as "rojo", or "#rrggbb".
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);

/// The colour's name where it has one, else "#rrggbb".
[[nodiscard]] std::string to_text(Color color);

[[nodiscard]] std::vector<std::string> color_names();

}  // namespace gg::game
