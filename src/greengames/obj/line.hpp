#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace gg::obj {

/// One statement of an OBJ or MTL file, read from left to right.
class Line {
 public:
  explicit Line(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

  /// Takes the first line off `text`, with those that a closing backslash joins to it. `breaker` ends lines.
  [[nodiscard]] static Line take(std::string_view& text, char breaker) {
    const std::size_t end = find_end(text, 0, breaker);
    const Line line(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    return line;
  }

  /// Where the line that holds `from` ends.
  [[nodiscard]] static std::size_t find_end(std::string_view text, std::size_t from, char breaker) {
    for (std::size_t end = text.find(breaker, from); end != std::string_view::npos; end = text.find(breaker, end + 1)) {
      const std::string_view before = text.substr(0, end);
      if (!before.ends_with(" \\") && !before.ends_with(" \\\r")) return end;
    }
    return text.size();
  }

  /// Old Macs end lines with a carriage return alone.
  [[nodiscard]] static char breaker_of(std::string_view text) { return text.contains('\n') ? '\n' : '\r'; }

  /// Whether only a comment, or nothing, is left.
  [[nodiscard]] bool done() {
    while (at_ < end_ && at_space()) ++at_;
    return at_ == end_ || *at_ == '#';
  }

  /// Empty at the end.
  std::string_view word() {
    if (done()) return {};
    const char* start = at_;
    while (!at_word_end()) ++at_;
    return {start, at_};
  }

  /// All that is left, trimmed. Names may hold spaces and hashes.
  [[nodiscard]] std::string_view rest() {
    (void)done();
    while (end_ > at_ && static_cast<unsigned char>(end_[-1]) <= ' ') --end_;
    return {at_, end_};
  }

  /// Takes the next word if it is a number.
  std::optional<float> number() {
    if (done()) return std::nullopt;
    const char* start = at_;
    double value = 0;
    const auto parsed = std::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
    at_ = parsed.ptr;
    if (parsed.ec == std::errc() && at_word_end()) return static_cast<float>(value);
    at_ = start;
    return std::nullopt;
  }

  /// Takes the digits, with any minus sign, that stand next. Zero where there are none or too many.
  int integer() {
    int value = 0;
    at_ = std::from_chars(at_, end_, value).ptr;
    return value;
  }

  bool skip(char letter) {
    const bool found = at_ < end_ && *at_ == letter;
    at_ += found ? 1 : 0;
    return found;
  }

  [[nodiscard]] bool at_word_end() const { return at_ == end_ || at_space(); }
  [[nodiscard]] const char* position() const { return at_; }

 private:
  [[nodiscard]] bool at_space() const {
    return static_cast<unsigned char>(*at_) <= ' ' ||
           (*at_ == '\\' && at_ + 1 < end_ && (at_[1] == '\n' || at_[1] == '\r'));
  }

  const char* at_;
  const char* end_;
};

}  // namespace gg::obj
