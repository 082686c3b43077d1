#include "greengames/world/refusals.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::world {

void refuse_change(std::string cause, std::string fix) {
  throw Refusal(Code::script_error, {}, std::move(cause), std::move(fix));
}

Diagnostic about_missing_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  constexpr std::size_t longest_shown = 80;
  return {Severity::error,
          Code::script_error,
          {},
          fmt::format("{} \"{}\"; {}", what, printable(name.substr(0, longest_shown)),
                      names.empty() ? "there are none" : "there are: " + listed(names, limits::models)),
          suggestion(name, names)};
}

void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  throw Refusal(about_missing_name(what, name, names));
}

}  // namespace gg::world
