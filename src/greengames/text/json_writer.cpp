#include "greengames/text/json_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

bool is_plain(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0x20 && byte < 0x7f && c != '"' && c != '\\';
}

void append_escaped(std::string& out, std::string_view utf8) {
  constexpr std::string_view special = "\"\\\n\r\t", letters = "\"\\nrt", hex = "0123456789abcdef";
  for (const char c : utf8) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte >= 0x20 && c != '"' && c != '\\') {
      out += c;
    } else if (const std::size_t at = special.find(c); at != std::string_view::npos) {
      out += {'\\', letters[at]};
    } else {
      out += {'\\', 'u', '0', '0', hex[byte >> 4], hex[byte & 15]};
    }
  }
}

JsonWriter& write_number(JsonWriter& writer, auto number) {
  std::array<char, 32> digits;
  return writer.raw({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
}

/// With the fewest digits that read back as it.
JsonWriter& write_real(JsonWriter& writer, auto number) {
  if (!std::isfinite(number)) return writer.null();
  std::array<char, 32> digits;
  return writer.raw({digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number == 0 ? 0 : number)});
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view string) {
  separate();
  text_ += '"';
  if (std::ranges::all_of(string, [](char c) { return is_plain(c); })) {
    text_ += string;
  } else {
    append_escaped(text_, valid_utf8(string));
  }
  return close('"');
}

JsonWriter& JsonWriter::value(float number) { return write_real(*this, number); }
JsonWriter& JsonWriter::value(double number) { return write_real(*this, number); }
JsonWriter& JsonWriter::integer(std::int64_t number) { return write_number(*this, number); }

JsonWriter& JsonWriter::raw(std::string_view json) {
  if (json.empty()) return *this;
  separate();
  text_ += json;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

void JsonWriter::separate() {
  if (after_value_) text_ += ',';
}

}  // namespace gg
