#pragma once

#include <vector>

#include "greengames/cli/command.hpp"

namespace gg::commands {

[[nodiscard]] std::vector<cli::Command> all_commands();

/// nuevo, validar, empaquetar, desempaquetar and info.
[[nodiscard]] std::vector<cli::Command> for_games();
/// importar and convertir.
[[nodiscard]] std::vector<cli::Command> for_importing();
/// reimportar and quitar.
[[nodiscard]] std::vector<cli::Command> for_upkeep();
/// pose.
[[nodiscard]] std::vector<cli::Command> for_animation();
/// fo3d and its subcommands.
[[nodiscard]] std::vector<cli::Command> for_descriptions();

}  // namespace gg::commands
