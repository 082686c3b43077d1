#include "greengames/script/limits.hpp"
#include "greengames/script_check/check.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/presentation.hpp"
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
  page.row("Warnings about a script's own properties; the rest are left out", script::max_warnings);
  page.table("What a script shows");
  page.row("Items of the interface", world::max_hud_items);
  page.row("Choices in a menu", world::max_choices);
  page.row("Bytes of a text or a choice", world::max_label_bytes);
  page.row("Attachments on one piece or character", world::max_attachments);
  page.row("Attachments in all", world::max_all_attachments);
  page.row("Lights, the scene's among them", game::max_lights);
  page.table("Matches");
  page.row("Contacts between bodies in one tick", world::rules::max_contacts);
  page.row("Contacts of characters in one tick", world::rules::max_character_contacts);
  page.row("Pairs near pieces with touch events", world::rules::max_near_pairs);
  page.row("Pairs near pieces just created or moved", world::rules::max_placed_pairs);
  page.row("Ticks that `simular` plays", world::max_ticks);
  page.row("A seed", world::max_seed);
  page.row("Expectations in an input file", world::max_expectations);
  page.megabytes("An input file or recording", world::max_recording_bytes);
}

}  // namespace gg::test
