#include "greengames/script/internal/expectation.hpp"

#include <fmt/format.h>

#include "greengames/script/internal/interpreter.hpp"

namespace gg::script {
namespace {

/// What stands before the first comparison that is outside brackets and quotes. Empty where there is none, or where
/// the expression has more parts.
std::string_view left_side_of(std::string_view expression) {
  if (expression.contains("&&") || expression.contains("||")) return {};
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < expression.size(); ++i) {
    const char mark = expression[i];
    if (quote != 0 || std::string_view("'\"`").contains(mark)) {
      quote = quote == 0 ? mark : quote == mark ? '\0' : quote;
    } else if (std::string_view("([{").contains(mark) || std::string_view(")]}").contains(mark)) {
      depth += std::string_view("([{").contains(mark) ? 1 : -1;
    } else if (depth == 0 && i > 0 && (std::string_view("<>=").contains(mark) || expression.substr(i, 2) == "!=")) {
      return expression.substr(0, expression.find_last_not_of(' ', i - 1) + 1);
    }
  }
  return {};
}

}  // namespace

std::optional<std::string> why_untrue(Interpreter& interpreter, const std::string& expression) {
  const Interpreter::Reading whole = interpreter.read(expression);
  if (whole.is_true) return std::nullopt;
  if (whole.failed) return "cannot be told: " + whole.text;
  if (const std::string left(left_side_of(expression)); !left.empty()) {
    if (const Interpreter::Reading part = interpreter.read(left); !part.failed)
      return fmt::format("is false: {} is {}", left, part.text);
  }
  return "is " + whole.text;
}

}  // namespace gg::script
