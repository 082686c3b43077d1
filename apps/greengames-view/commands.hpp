#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/media/image.hpp"

namespace gg::commands {

[[nodiscard]] cli::Command capture_command();

// Options that several of them take.
[[nodiscard]] cli::Option size_option(std::string help);
[[nodiscard]] cli::Option no_shadows_option();

[[nodiscard]] media::Size read_size(const cli::Arguments& arguments, media::Size usual);

}  // namespace gg::commands
