#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/limits.hpp"

/// What can be known of a game's scripts without playing it.
namespace gg::script_check {

/// The text of scripts, and of the JSON that they may import, by its path in the game, such as "scripts/principal.js".
using Sources = std::map<std::string, std::string_view, std::less<>>;

inline constexpr std::string_view entry_path = "scripts/principal.js";
inline constexpr std::size_t script_memory_bytes = 64 * limits::mebibyte;
/// About 2,500 nested calls. A script gets no more than half of what the system gives a thread.
inline constexpr std::size_t script_stack_bytes = 4 * limits::mebibyte;

/// Reports syntax errors (GB770), imports that leave `scripts/` or name a missing file or export (GB771), and scripts
/// without an entry script (GB772, a warning). No script is run.
void check_scripts(const Sources& sources, Diagnostics& diagnostics);

/// The text of `greengames.d.ts`, which describes the script API to editors.
[[nodiscard]] std::string_view api_declarations();

/// Heads its last line, which lists our additions to API 1.2: a global, "global.member", or ".member" of any object.
inline constexpr std::string_view additions_heading = "// Not in API 1.2:";

/// The text of the `jsconfig.json` that belongs beside it, at the top of a game's folder.
[[nodiscard]] std::string_view editor_settings();

}  // namespace gg::script_check
