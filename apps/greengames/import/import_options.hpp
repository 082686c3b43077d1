#pragma once

#include <vector>

#include "greengames/cli/command.hpp"
#include "greengames/import/options.hpp"

namespace gg::commands {

[[nodiscard]] std::vector<cli::Option> import_options();

/// Refuses, as wrong usage, values that no file could make right and options that apply to none of the files.
[[nodiscard]] import::Options read_import_options(const cli::Arguments& arguments);

}  // namespace gg::commands
