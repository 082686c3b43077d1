#include <algorithm>
#include <charconv>
#include <limits>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/syntax/file.hpp"
#include "greengames/text/numbers.hpp"

namespace gg::fbx {
namespace {

bool is_separator(char c) { return c == ',' || (c >= 0 && c <= ' '); }
bool ends_word(char c) { return is_separator(c) || c == ':' || c == ';' || c == '{' || c == '}' || c == '"'; }

std::string_view leading_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if(text, ends_word) - text.begin());
}

/// The grammar is `Name: value, value { records }`. A word is a name where a colon follows it, so lines do not matter.
class Transcoder {
 public:
  explicit Transcoder(std::string_view text) : file_(text), rest_(text) {}

  Bytes run() && {
    write_records(0);
    if (!rest_.empty()) refuse("a } closes nothing");
    return std::move(out_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { refuse_damaged(cause, line_at(file_, rest_.data())); }

  bool take(char mark) {
    skip_separators(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] bool is_name(std::string_view word) const { return rest_.substr(word.size()).starts_with(':'); }

  void write_records(std::size_t depth) {
    check_limit(depth, most_nested_records, "levels of nested records");
    for (skip_separators(rest_); !rest_.empty() && rest_[0] != '}'; skip_separators(rest_)) {
      const std::string_view name = leading_word(rest_);
      if (name.empty() || name.size() > 255 || !is_name(name)) refuse("expected a record's name and a colon");
      rest_.remove_prefix(name.size() + 1);

      std::array<std::uint64_t, 3> header{};  // The end offset, a count that nothing reads, and the values' size.
      const std::size_t start = out_.size();
      append_value(out_, header);
      out_.push_back(static_cast<std::uint8_t>(name.size()));
      append(out_, bytes_of(name));
      const std::size_t values = out_.size();
      while (write_value()) {
      }
      header[2] = out_.size() - values;
      if (take('{')) {
        write_records(depth + 1);
        if (!take('}')) refuse("the file ends inside \"" + printable(name) + "\"");
      }
      header[0] = out_.size();
      std::memcpy(&out_[start], header.data(), sizeof(header));
    }
  }

  /// False where the record has no more values.
  bool write_value() {
    if (take('"')) {
      write_string(take_until('"', "a string"));
    } else if (take('*')) {
      write_array();
    } else if (const std::string_view word = leading_word(rest_); word.empty() || is_name(word)) {
      return false;
    } else if (std::int64_t whole = 0; take_integer(rest_, whole)) {
      write('L', whole);
    } else if (double real = 0; take_real(rest_, real)) {
      write('D', real);
    } else {
      word.size() == 1 ? write('C', word[0]) : write_string(word);
      rest_.remove_prefix(word.size());
    }
    return true;
  }

  std::string_view take_until(char mark, const std::string_view what) {
    const std::size_t end = rest_.find(mark);
    if (end == std::string_view::npos) refuse("the file ends inside " + std::string(what));
    const std::string_view taken = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return taken;
  }

  void write(char type, const auto& payload) {
    out_.push_back(type);
    append_value(out_, payload);
  }

  void write_string(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, char>, 3> escapes{
        {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}}};
    write('S', std::uint32_t{0});
    const std::size_t start = out_.size();
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
      append(out_, bytes_of(text.substr(0, at)));
      text.remove_prefix(at);
      const auto escape = std::ranges::find_if(escapes, [&](const auto& one) { return text.starts_with(one.first); });
      out_.push_back(escape == escapes.end() ? '&' : escape->second);
      text.remove_prefix(escape == escapes.end() ? 1 : escape->first.size());
    }
    append(out_, bytes_of(text));
    const auto size = static_cast<std::uint32_t>(out_.size() - start);
    std::memcpy(&out_[start - sizeof(size)], &size, sizeof(size));
  }

  /// `*3 { a: 1,2,3 }`
  void write_array() {
    std::int64_t count = 0;
    if (!take_integer(rest_, count) || count < 0 || !take('{')) refuse("expected an array's length and a {");
    if (take('a') && !take(':')) refuse("expected a colon before an array's numbers");
    const std::string_view body = take_until('}', "an array");
    write(text_array_type, TextArray{static_cast<std::uint64_t>(count), body.data() - file_.data() + 0UZ, body.size()});
  }

  std::string_view file_, rest_;
  Bytes out_;
};

/// Removes what precedes `end`, if a word ends there.
bool take_word_to(std::string_view& text, const char* end) {
  const std::string_view rest = text.substr(end - text.data());
  if (!rest.empty() && !ends_word(rest[0])) return false;
  text = rest;
  return true;
}

}  // namespace

Bytes transcode_ascii(std::string_view text) { return Transcoder(text).run(); }

void skip_separators(std::string_view& text) {
  while (!text.empty() && (is_separator(text[0]) || text[0] == ';')) {
    text.remove_prefix(text[0] == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
  }
}

bool take_integer(std::string_view& text, std::int64_t& number) {
  const char* end = text.data() + text.size();
  std::from_chars_result result = std::from_chars(text.data(), end, number);
  if (std::uint64_t id = 0; result.ec == std::errc::result_out_of_range) {  // Some writers print ids unsigned.
    result = std::from_chars(text.data(), end, id);
    number = static_cast<std::int64_t>(id);
  }
  return result.ec == std::errc() && take_word_to(text, result.ptr);
}

bool take_real(std::string_view& text, double& number) {
  const char* end = text.data() + text.size();
  auto [stop, error] = read_real(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
  if (error == std::errc::invalid_argument) return false;
  if (error == std::errc::result_out_of_range || (stop != end && *stop == '#')) {  // Windows prints "-1.#IND".
    number = std::numeric_limits<double>::quiet_NaN();
    stop = std::find_if(stop, end, ends_word);
  }
  return take_word_to(text, stop);
}

int line_at(std::string_view text, const char* at) { return 1 + static_cast<int>(std::count(text.data(), at, '\n')); }

}  // namespace gg::fbx
