#include <fmt/format.h>

#include "greengames/core/text.hpp"
#include "greengames/script/limits.hpp"
#include "greengames/script_check/check.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/recording.hpp"

namespace gg::test {

std::string limits_of_match() {
  const auto row = [](std::string_view what, std::uint64_t most) {
    return fmt::format("| {} | {} |\n", what, with_commas(most));
  };
  const auto megabytes = [](std::string_view what, std::uint64_t bytes) {
    return fmt::format("| {} | {} MB |\n", what, bytes / limits::mebibyte);
  };
  const std::string head = "\n\n| Of | At most |\n|---|---|\n";
  std::string text = "## Scripts" + head;
  text += row("Steps in one tick: calls, turns of loops, and a charge for the API's own work", script::max_steps);
  text += row("Items of lists searched, joined or sorted in one tick", script::max_items);
  text += megabytes("Memory", script_check::script_memory_bytes);
  text += megabytes("Stack", script_check::script_stack_bytes);
  text += row("Timers and subscriptions", script::max_subscriptions);
  text += row("Bytes of a definition or a key's value, as JSON", script::max_definition_bytes);
  text += row("Assigned `etiquetas`", script::max_tags);
  text += row("Bytes of a message or console line; the rest is cut", script::max_text_bytes);
  text += "\n## Matches" + head;
  text += row("Contacts between bodies in one tick", world::rules::max_contacts);
  text += row("Contacts of characters in one tick", world::rules::max_character_contacts);
  text += row("Pairs near pieces with touch events", world::rules::max_near_pairs);
  text += row("Pairs near pieces just created or moved", world::rules::max_placed_pairs);
  text += row("Ticks that `simular` plays", world::max_ticks);
  text += row("A seed", world::max_seed);
  return text + megabytes("An input file or recording", world::max_recording_bytes);
}

}  // namespace gg::test
