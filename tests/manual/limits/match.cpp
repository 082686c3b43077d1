#include "greengames/script/limits.hpp"
#include "greengames/script_check/check.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/recording.hpp"
#include "page.hpp"

namespace gg::test {

void add_limits_of_match(LimitsPage& page) {
  page.table("Scripts");
  page.row("Steps in one tick: calls, turns of loops, and a charge for the API's own work", script::max_steps);
  page.row("Items of lists searched, joined or sorted in one tick", script::max_items);
  page.megabytes("Memory", script_check::script_memory_bytes);
  page.megabytes("Stack", script_check::script_stack_bytes);
  page.row("Timers and subscriptions", script::max_subscriptions);
  page.row("Bytes of a definition or a key's value, as JSON", script::max_definition_bytes);
  page.row("Assigned `etiquetas`", script::max_tags);
  page.row("Bytes of a message or console line; the rest is cut", script::max_text_bytes);
  page.table("Matches");
  page.row("Contacts between bodies in one tick", world::rules::max_contacts);
  page.row("Contacts of characters in one tick", world::rules::max_character_contacts);
  page.row("Pairs near pieces with touch events", world::rules::max_near_pairs);
  page.row("Pairs near pieces just created or moved", world::rules::max_placed_pairs);
  page.row("Ticks that `simular` plays", world::max_ticks);
  page.row("A seed", world::max_seed);
  page.megabytes("An input file or recording", world::max_recording_bytes);
}

}  // namespace gg::test
