#include "greengames/text/unicode.hpp"

#include <simdutf.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"

namespace gg {
namespace {

bool is_id_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); }
bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Case-folds and normalises, with further utf8proc `options`.
std::string folded(std::string_view text, int options) {
  if (std::ranges::all_of(text, is_ascii)) return ascii_lower(text);
  const std::string valid = as_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
}

/// Puts `character_for(byte)` in the place of each byte that is not UTF-8.
std::string mended(std::string_view text, const auto& character_for) {
  std::string valid;
  for (;;) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(text.data(), text.size());
    valid += text.substr(0, checked.count);
    if (checked.error == simdutf::SUCCESS) return valid;
    std::array<utf8proc_uint8_t, 4> encoded{};
    const auto size =
        utf8proc_encode_char(character_for(static_cast<unsigned char>(text[checked.count])), encoded.data());
    valid.append(encoded.begin(), encoded.begin() + size);
    text.remove_prefix(checked.count + 1);
  }
}

}  // namespace

bool is_valid_id(std::string_view text) {
  return !text.empty() && text.size() <= limits::id_length &&
         std::ranges::all_of(text, [](char c) { return is_id_letter(c) || c == '-'; });
}

std::string slug(std::string_view text) {
  std::string id;
  for (const char c : folded(text, UTF8PROC_COMPAT | UTF8PROC_STRIPMARK)) {
    if (is_id_letter(c)) {
      id += c;
    } else if (!id.empty() && id.back() != '-') {
      id += '-';
    }
  }
  id.resize(std::min(id.size(), limits::id_length));
  if (id.ends_with('-')) id.pop_back();
  return id;
}

std::string fold_case(std::string_view text) { return folded(text, 0); }

bool is_valid_utf8(std::string_view text) { return simdutf::validate_utf8(text.data(), text.size()); }

bool is_utf16(std::string_view text) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) return true;
  if (text.size() < 4) return false;
  const std::size_t low = text[0] == 0 ? 1 : 0;
  return text[1 - low] == 0 && text[3 - low] == 0 && text[low] != 0 && text[2 + low] != 0;
}

std::string valid_utf8(std::string_view text) {
  return mended(text, [](unsigned char /*byte*/) { return u'\uFFFD'; });
}

std::string as_utf8(std::string_view text) {
  // From 0x80. The rest are as in Latin-1, whose bytes are their code points.
  constexpr std::u16string_view unlike_latin1 = u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  return mended(text, [&](unsigned char byte) { return byte < 0xa0 ? unlike_latin1[byte - 0x80] : char16_t{byte}; });
}

std::string dos_as_utf8(std::string_view text) {
  constexpr std::u16string_view upper_half =
      u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
      u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00A0";
  return mended(text, [&](unsigned char byte) { return upper_half[byte - 0x80]; });
}

}  // namespace gg
