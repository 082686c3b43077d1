#pragma once

#include <string>
#include <string_view>

/// simdjson says that a text is wrong, and these say how, in a typist's terms. `rest` starts where it stopped being
/// right.
namespace gg {

struct JsonMistake {
  const char* at = nullptr;
  std::string cause;
  std::string fix;
};

/// `text` from its first character that is not white space.
[[nodiscard]] inline std::string_view skip_space(std::string_view text) {
  while (!text.empty() && (text[0] == ' ' || text[0] == '\n' || text[0] == '\r' || text[0] == '\t'))
    text.remove_prefix(1);
  return text;
}

/// `expected` should stand next.
[[nodiscard]] JsonMistake unexpected_token(std::string_view rest, const std::string& expected);

/// In the next item or member of a container that `close` ends. With `first`, no comma comes before it.
[[nodiscard]] JsonMistake mistake_in_container(std::string_view rest, char close, bool first);

/// In the encoding, or in a string. simdjson finds most of these before it reads any value, and gives no place.
[[nodiscard]] JsonMistake mistake_in_characters(std::string_view rest);

}  // namespace gg
