#include "greengames/text/words.hpp"

#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
bool is_small_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return is_capital(c) || is_small_letter(c) || is_numeral(c) || (c & 0x80) != 0; }

/// Where the character after the one at `at` starts.
std::size_t next_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && (text[at] & 0xC0) == 0x80;) ++at;
  return at;
}

}  // namespace

std::vector<std::string> split_words(std::string_view name) {
  std::vector<std::string> words;
  std::size_t start = 0;
  for (std::size_t end = 1; end <= name.size(); ++end) {
    const char before = name[end - 1], here = end < name.size() ? name[end] : ' ';
    const bool starts_word =
        is_capital(here) && (!is_capital(before) || (end + 1 < name.size() && is_small_letter(name[end + 1])));
    if (is_in_word(here) && !starts_word && is_numeral(before) == is_numeral(here)) continue;
    if (std::string word = slug(name.substr(start, end - start)); !word.empty()) words.push_back(std::move(word));
    start = end;
  }
  return words;
}

bool is_number(std::string_view word) { return !word.empty() && is_numeral(word.front()); }

bool is_among(std::string_view list, std::string_view word) {
  for (std::size_t at = list.find(word, 1); !word.empty() && at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
  }
  return false;
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  const std::string text = fold_case(name), wanted = fold_case(pattern);
  // On a mismatch, the last star takes one more character.
  std::size_t at = 0, next = 0, star = std::string::npos, resume = 0;
  while (at < text.size()) {
    if (next < wanted.size() && wanted[next] == '*') {
      star = ++next;
      resume = at;
    } else if (next < wanted.size() && (wanted[next] == '?' || wanted[next] == text[at])) {
      at = wanted[next++] == '?' ? next_character(text, at) : at + 1;
    } else if (star != std::string::npos) {
      next = star;
      at = resume = next_character(text, resume);
    } else {
      return false;
    }
  }
  return wanted.find_first_not_of('*', next) == std::string::npos;
}

}  // namespace gg
