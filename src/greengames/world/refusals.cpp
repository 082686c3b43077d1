#include "greengames/world/refusals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::world {

void refuse_change(std::string cause, std::string fix) {
  throw Refusal(Code::script_error, {}, std::move(cause), std::move(fix));
}

void check_room(std::uint64_t wanted, std::uint64_t limit, std::string_view what, const char* fix) {
  if (wanted <= limit) return;
  refuse_change(fmt::format("that would make {} {}; the limit is {}", with_commas(wanted), what, with_commas(limit)),
                fix);
}

Diagnostic about_missing_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  constexpr std::size_t longest_shown = 80, longest_list = 80;
  return {Severity::error,
          Code::script_error,
          {},
          fmt::format("{} \"{}\"; {}", what, printable(name.substr(0, longest_shown)),
                      names.empty() ? "there are none" : "there are: " + listed(names, longest_list)),
          suggestion(name, names)};
}

void refuse_name(std::string_view what, std::string_view name, std::span<const std::string> names) {
  throw Refusal(about_missing_name(what, name, names));
}

std::size_t action_named(const game::Manifest& manifest, std::string_view name) {
  const std::vector<game::Action>& actions = manifest.actions;
  const auto found = std::ranges::find(actions, name, &game::Action::name);
  if (found != actions.end()) return found - actions.begin();
  refuse_name("juego.json has no action", name,
              std::vector<std::string>(std::from_range, actions | std::views::transform(&game::Action::name)));
}

void check_node(std::span<const std::string> nodes, const char* kind, const std::string& name,
                const std::string& model) {
  if (std::ranges::contains(nodes, name)) return;
  Diagnostic missing = about_missing_name(fmt::format("the model \"{}\" has no {}", model, kind), name, nodes);
  if (missing.fix.empty()) {
    missing.fix = "if its source has one, import it again and keep that node apart";
    missing.remedies = {Remedy::keep_parts};
  }
  throw Refusal(missing);
}

}  // namespace gg::world
