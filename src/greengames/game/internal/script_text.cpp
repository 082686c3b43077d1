#include "greengames/game/internal/script_text.hpp"

#include <ranges>

namespace gg::game {
namespace {

/// A line of a script without its comments. Quotes are followed within the line only, so one in a regular expression
/// misleads no further; and a comment must follow a space or a statement, which one within such an expression does not.
std::string without_comments(std::string_view line, Strings strings, bool& in_block) {
  std::string code;
  char open_quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view pair = line.substr(i, 2);
    const bool may_comment = open_quote == 0 && (i == 0 || std::string_view(" \t;,(){}").contains(line[i - 1]));
    if (!in_block && may_comment && pair == "//") break;
    if (in_block ? pair == "*/" : may_comment && pair == "/*") {
      in_block = !in_block;
      ++i;
    } else if (!in_block) {
      if (line[i] == open_quote || (open_quote == 0 && script_quotes.contains(line[i])))
        open_quote = open_quote == 0 ? line[i] : '\0';
      // A template holds code too.
      if (strings == Strings::keep || open_quote == 0 || open_quote == '`') code += line[i];
      if (line[i] == '\\') ++i;
    }
  }
  return code;
}

}  // namespace

std::vector<std::string> lines_of_code(std::string_view script, Strings strings) {
  std::vector<std::string> lines;
  bool in_block = false;
  for (const auto line : std::views::split(script, '\n')) {
    lines.push_back(without_comments(std::string_view(line), strings, in_block));
  }
  return lines;
}

}  // namespace gg::game
