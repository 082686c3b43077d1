#pragma once

#include "common/process.hpp"
#include "greengames/cli/command.hpp"

/// What the programs share, and no library may do: signals, exit statuses, finding each other, naming flags.
namespace gg::app {

/// A whole `main`: parses the command line, runs the command, prints its report and returns the exit status.
/// Every command gains `--json` and `--hilos`.
[[nodiscard]] int run(std::vector<cli::Command> commands, int argc, char** argv);

/// Prints a command's report, and returns the exit status that goes with it.
[[nodiscard]] int finish(const cli::Report& report);

/// What that prints.
[[nodiscard]] std::string text_of(const cli::Report& report);

/// The diagnostic with its remedies written into its fix, as flags and commands.
[[nodiscard]] Diagnostic with_flags(Diagnostic diagnostic);

}  // namespace gg::app
