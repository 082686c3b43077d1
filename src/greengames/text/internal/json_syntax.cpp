#include "greengames/text/internal/json_syntax.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "greengames/core/limits.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_number(std::string_view word) {
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  const bool underflows =
      error == std::errc::result_out_of_range && std::isfinite(std::strtod(std::string(word).c_str(), nullptr));
  if (end != word.data() + word.size() || (error != std::errc() && !underflows)) return false;
  if (word.starts_with('-')) word.remove_prefix(1);
  const std::size_t point = word.find('.');
  const bool bare_point = point != std::string_view::npos && (point + 1 == word.size() || !is_digit(word[point + 1]));
  return is_digit(word[0]) && !bare_point && (word[0] != '0' || word.size() == 1 || !is_digit(word[1]));
}

/// Each step returns false once it has recorded a fault.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  JsonScan run() && {
    if (rest_.starts_with("\xff\xfe") || rest_.starts_with("\xfe\xff")) {
      fail("the file is UTF-16", "save it as UTF-8");
    } else if (value(0) && more()) {
      unexpected("the end of the file");
    }
    return std::move(scan_);
  }

 private:
  /// Skips white space and says whether text remains.
  bool more() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return !rest_.empty();
  }

  bool next_is(char c) { return more() && rest_.front() == c; }

  bool take(std::size_t length) {
    scan_.tokens.push_back(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return true;
  }

  bool fail(std::string cause, std::string fix) {
    scan_.fault = JsonFault{rest_.data(), std::move(cause), std::move(fix)};
    return false;
  }

  [[nodiscard]] std::string_view word() const { return rest_.substr(0, rest_.find_first_of(" \t\r\n,:[]{}\"/", 1)); }

  bool unexpected(const std::string& expected) {
    if (!more()) return fail("the file ends where " + expected + " should follow", "complete it");
    if (rest_.starts_with("//") || rest_.starts_with("/*") || rest_.starts_with('#')) {
      return fail("a comment, which JSON does not allow", "delete it");
    }
    if (rest_.starts_with('\'') || rest_.starts_with("\u201c") || rest_.starts_with("\u201d")) {
      return fail("a string in the wrong kind of quotes", "use straight double quotes");
    }
    return fail("found `" + valid_utf8(word().substr(0, 24)) + "` where " + expected + " should be",
                "write " + expected + " here");
  }

  bool string() {
    std::size_t end = 1;
    for (; end < rest_.size() && rest_[end] != '"'; ++end) {
      if (static_cast<unsigned char>(rest_[end]) < 0x20) {
        return fail("a string that holds a line break or control character", "close it, or write \\n or \\t");
      }
      if (rest_[end] != '\\') continue;
      ++end;
      if (end < rest_.size() && !std::string_view("\"\\/bfnrtu").contains(rest_[end])) {
        return fail("a backslash that starts no escape", "double it, or write /");
      }
    }
    if (end >= rest_.size()) return fail("a string that never ends", "add its closing quote");
    if (!is_valid_utf8(rest_.substr(0, end))) return fail("text that is not UTF-8", "save the file as UTF-8");
    return take(end + 1);
  }

  bool key() {
    if (!next_is('"')) return unexpected("a key in double quotes");
    if (!string()) return false;
    if (!next_is(':')) return unexpected("a colon");
    rest_.remove_prefix(1);
    return true;
  }

  bool container(char close, std::size_t depth) {
    if (depth > limits::json_depth) {
      return fail("nested more than " + with_commas(limits::json_depth) + " levels deep", "flatten it");
    }
    take(1);
    while (!next_is(close)) {
      if ((close == '}' && !key()) || !value(depth)) return false;
      if (next_is(close)) break;
      if (!next_is(',')) return unexpected(std::string("a comma or ") + close);
      const std::string_view comma = rest_;
      rest_.remove_prefix(1);
      if (next_is(close)) {
        rest_ = comma;
        return fail("a trailing comma", "delete it");
      }
    }
    return take(1);
  }

  bool value(std::size_t depth) {
    if (next_is('{')) return container('}', depth + 1);
    if (next_is('[')) return container(']', depth + 1);
    if (next_is('"')) return string();
    const std::string_view literal = word();
    if (literal == "true" || literal == "false" || literal == "null" || is_number(literal)) return take(literal.size());
    return unexpected("a value");
  }

  std::string_view rest_;
  JsonScan scan_;
};

}  // namespace

JsonScan scan_json(std::string_view text) { return Scanner(text).run(); }

}  // namespace gg
