#include "greengames/core/text.hpp"

#include <algorithm>

namespace gg {

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view without_bom(std::string_view text) {
  while (text.starts_with("\uFEFF")) text.remove_prefix(3);  // A tool may add one to a file that has one.
  return text;
}

std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string safe;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool c1_control = byte >= 0x80 && byte < 0xa0 && safe.ends_with('\xc2');
    if (c1_control) safe.pop_back();
    if (byte < 0x20 || byte == 0x7f || c1_control) {
      safe += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
    } else {
      safe += c;
    }
  }
  return safe;
}

std::string shortened(std::string_view text, std::size_t most) {
  std::size_t end = std::min(text.find_first_of("\r\n"), most);
  if (end >= text.size()) return std::string(text);
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return std::string(text.substr(0, end)) + "...";
}

std::string with_commas(std::uint64_t number) {
  std::string text = std::to_string(number);
  for (std::ptrdiff_t at = std::ssize(text) - 3; at > 0; at -= 3) text.insert(at, 1, ',');
  return text;
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural) {
  std::string text = with_commas(number) + ' ';
  if (number != 1 && !plural.empty()) return text.append(plural);
  return text.append(singular).append(number == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> names, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) text += (i > 0 ? ", " : "") + names[i];
  if (names.size() > most) text += " and " + with_commas(names.size() - most) + " more";
  return text;
}

}  // namespace gg
