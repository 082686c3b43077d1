#include "greengames/text/internal/json_mistakes.hpp"

#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

/// The string that `rest` starts with, up to its closing quote or the end of the text.
std::string_view quoted(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') end += rest[end] == '\\' ? 2 : 1;
  return rest.substr(0, end);
}

}  // namespace

JsonMistake unexpected_token(std::string_view rest, const std::string& expected) {
  rest = skip_space(rest);
  if (rest.empty()) return {rest.data(), "the file ends where " + expected + " should follow", "complete it"};
  if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with('#'))
    return {rest.data(), "a comment, which JSON does not allow", "delete it"};
  if (rest.starts_with('\'') || rest.starts_with("\u201c") || rest.starts_with("\u201d"))
    return {rest.data(), "a string in the wrong kind of quotes", "use straight double quotes"};
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t\r\n,:[]{}\"/", 1)).substr(0, 24);
  return {rest.data(), "found `" + valid_utf8(word) + "` where " + expected + " should be",
          "write " + expected + " here"};
}

JsonMistake mistake_in_container(std::string_view rest, char close, bool first) {
  rest = skip_space(rest);
  if (!first) {
    if (!rest.starts_with(',')) return unexpected_token(rest, std::string("a comma or ") + close);
    if (skip_space(rest.substr(1)).starts_with(close)) return {rest.data(), "a trailing comma", "delete it"};
    rest = skip_space(rest.substr(1));
  }
  if (close == ']') return unexpected_token(rest, "a value");
  if (!rest.starts_with('"')) return unexpected_token(rest, "a key in double quotes");
  rest = skip_space(rest.substr(std::min(rest.size(), quoted(rest).size() + 1)));
  return rest.starts_with(':') ? unexpected_token(rest.substr(1), "a value") : unexpected_token(rest, "a colon");
}

JsonMistake mistake_in_characters(std::string_view rest) {
  const char* const start = rest.data();
  if (is_utf16(rest)) return {start, "the file is UTF-16", "save it as UTF-8"};
  for (; !rest.empty(); rest.remove_prefix(1)) {
    if (static_cast<unsigned char>(rest[0]) > 127 || std::string_view("/#'\\").contains(rest[0]))
      return unexpected_token(rest, "a value");
    if (rest[0] != '"') continue;
    const std::string_view text = quoted(rest);
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (static_cast<unsigned char>(text[i]) < ' ')
        return {text.data(), "a string that holds a line break or control character", "close it, or write \\n or \\t"};
      if (text[i] != '\\') continue;
      ++i;
      if (i < text.size() && !std::string_view("\"\\/bfnrtu").contains(text[i]))
        return {text.data(), "a backslash that starts no escape", "double it, or write /"};
    }
    if (text.size() == rest.size()) return {text.data(), "a string that never ends", "add its closing quote"};
    if (!is_valid_utf8(text)) return {text.data(), "text that is not UTF-8", "save the file as UTF-8"};
    rest.remove_prefix(text.size());
  }
  return {start, "a \\u that is not followed by a character's number", "double the backslash, or write /"};
}

}  // namespace gg
