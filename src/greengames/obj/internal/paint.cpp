#include "greengames/obj/internal/paint.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "greengames/obj/classic_material.hpp"
#include "greengames/obj/vertex_colors.hpp"

namespace gg::obj {
namespace {

/// A block of lines paints the vertices just before it, or where it leads its vertices, the next unpainted ones.
void add_polypaint(std::span<const Paint> pieces, std::vector<vec4>& colors) {
  constexpr std::size_t digits_each = 8;
  std::map<std::size_t, std::vector<vec4>> blocks;
  for (const Paint& piece : pieces) {
    for (const auto& [before, digits] : piece.polypaint) {
      for (std::size_t at = 0; at + digits_each <= digits.size(); at += digits_each) {
        std::uint32_t value = ~0U;
        std::from_chars(&digits[at], &digits[at] + digits_each, value, 16);
        blocks[before].push_back(linear_color(vec4(value >> 16 & 255, value >> 8 & 255, value & 255, 255) / 255.F));
      }
    }
  }
  std::size_t painted = 0;
  for (const auto& [before, block] : blocks) {
    const std::size_t first = std::max(painted, before - std::min(before, block.size()));
    painted = std::min(first + block.size(), colors.size());
    std::copy_n(block.begin(), painted - first, colors.begin() + first);
  }
}

}  // namespace

std::vector<vec4> vertex_colors(std::span<const Paint> pieces, std::size_t positions) {
  if (std::ranges::all_of(pieces, [](const Paint& piece) { return piece.numbers.empty() && piece.polypaint.empty(); }))
    return {};
  std::vector<vec4> colors(positions, vec4(1));
  add_polypaint(pieces, colors);
  ColorRange range;
  for (const Paint& piece : pieces) {
    for (const Paint::Numbers& written : piece.numbers) range.add(written.color);
  }
  for (const Paint& piece : pieces) {
    for (const auto& [position, color] : piece.numbers) colors[position] = linear_color({color / range.white(), 1});
  }
  return colors;
}

}  // namespace gg::obj
