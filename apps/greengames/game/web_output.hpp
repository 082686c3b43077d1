#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/game/output_guard.hpp"

namespace gg::commands {

/// Writes a packed game with the player: as a .html or a .zip, where `target` is named so, or else as a folder.
void write_for_web(const Path& target, std::string_view title, ByteView package, const game::OutputGuard& guard,
                   cli::Report& report);

}  // namespace gg::commands
