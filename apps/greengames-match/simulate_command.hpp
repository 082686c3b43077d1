#pragma once

#include "greengames/cli/command.hpp"

namespace gg::commands {

[[nodiscard]] cli::Command simulate_command();

}  // namespace gg::commands
