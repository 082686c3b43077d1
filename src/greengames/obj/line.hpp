#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

#include "greengames/text/numbers.hpp"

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
      if (!is_continued(text, end, breaker)) return end;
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
    return exact_number().transform([](double value) { return static_cast<float>(value); });
  }

  std::optional<double> exact_number() {
    if (done()) return std::nullopt;
    const char* start = at_;
    double value = 0;
    const auto parsed = read_real(at_ + (*at_ == '+' ? 1 : 0), end_, value);
    at_ = parsed.ptr;
    if (parsed.ec == std::errc() && at_word_end()) return value;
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
  /// Whether a backslash joins the line that stops at `end` to the next. A comment or a folder's name may end in one
  /// too, so a line that may be a statement is not joined to a comment, nor by a backslash that clings to a word.
  [[nodiscard]] static bool is_continued(std::string_view text, std::size_t end, char breaker) {
    std::size_t last = end;
    while (last > 0 && text[last - 1] != breaker && static_cast<unsigned char>(text[last - 1]) <= ' ') --last;
    if (last == 0 || text[last - 1] != '\\') return false;
    const std::string_view before = text.substr(0, last - 1), line = before.substr(before.rfind(breaker) + 1);
    const char next = text[std::min(text.find_first_not_of(" \t", end + 1), text.size() - 1)];
    const bool may_be_statement = next == '#' || ((next | ' ') >= 'a' && (next | ' ') <= 'z');
    return !may_be_statement || (!line.contains('#') && (line.empty() || line.back() == ' ' || line.back() == '\t'));
  }

  [[nodiscard]] bool at_space() const {
    if (*at_ != '\\') return static_cast<unsigned char>(*at_) <= ' ';
    const char* next = at_ + 1;
    while (next < end_ && (*next == ' ' || *next == '\t')) ++next;
    return next < end_ && (*next == '\n' || *next == '\r');
  }

  const char* at_;
  const char* end_;
};

}  // namespace gg::obj
