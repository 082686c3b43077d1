#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/world/recording.hpp"

namespace gg::commands {

[[nodiscard]] cli::Command capture_command();
[[nodiscard]] cli::Command play_command();
[[nodiscard]] cli::Command workshop_command();

// Options that several of them take.
[[nodiscard]] cli::Option size_option(std::string help);
[[nodiscard]] cli::Option no_shadows_option();
[[nodiscard]] cli::Option inputs_option(std::string help);
[[nodiscard]] cli::Option seed_option();

[[nodiscard]] media::Size read_size(const cli::Arguments& arguments, media::Size usual);
/// The file of `--entradas`, or no input at all. Its seed is always set: `--semilla`, the file's own, or the default.
[[nodiscard]] world::Recording read_inputs(const cli::Arguments& arguments, const game::Game& game, const Host& host);

}  // namespace gg::commands
