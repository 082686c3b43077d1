#pragma once

#include <optional>
#include <string>

namespace gg::script {

class Interpreter;

/// Nothing where a JavaScript expression is true. Otherwise the end of a sentence about it: "is false: ...".
[[nodiscard]] std::optional<std::string> why_untrue(Interpreter& interpreter, const std::string& expression);

}  // namespace gg::script
