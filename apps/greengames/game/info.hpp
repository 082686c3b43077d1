#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/core/files.hpp"

namespace gg::commands {

/// Whether `path` is a folder or is named as a package, rather than being a model file.
[[nodiscard]] bool is_game(const Path& path);

/// The `info` command. It succeeds on whatever can be read, valid or not.
void describe_path(const Path& path, const Host& host, cli::Report& report);

}  // namespace gg::commands
