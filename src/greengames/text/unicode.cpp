#include "greengames/text/unicode.hpp"

#include <simdutf.h>
#include <utf8proc.h>

#include <algorithm>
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
  const std::string valid = valid_utf8(text);
  utf8proc_uint8_t* mapped = nullptr;
  const utf8proc_ssize_t size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(valid.data()), std::ssize(valid), &mapped,
                   static_cast<utf8proc_option_t>(options | UTF8PROC_CASEFOLD | UTF8PROC_DECOMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  if (size < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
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
  const simdutf::encoding_type marked = simdutf::BOM::check_bom(text.data(), text.size());
  return marked == simdutf::UTF16_LE || marked == simdutf::UTF16_BE;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  for (;;) {
    const simdutf::result checked = simdutf::validate_utf8_with_errors(text.data(), text.size());
    valid += text.substr(0, checked.count);
    if (checked.error == simdutf::SUCCESS) return valid;
    valid += "\uFFFD";
    text.remove_prefix(checked.count + 1);
  }
}

}  // namespace gg
