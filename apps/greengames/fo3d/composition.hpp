#pragma once

#include "greengames/cli/command.hpp"

namespace gg::commands {

/// `fo3d componer`.
void compose_description(const cli::Arguments& arguments, const Host& host, cli::Report& report);

}  // namespace gg::commands
