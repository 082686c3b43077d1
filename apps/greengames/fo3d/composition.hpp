#pragma once

#include "greengames/cli/command.hpp"

namespace gg::commands {

/// `fo3d componer`.
void compose_description(const cli::Arguments& arguments, cli::Report& report);

}  // namespace gg::commands
