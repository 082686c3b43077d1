#pragma once

#include <string>
#include <vector>

#include "greengames/cli/command.hpp"
#include "greengames/import/options.hpp"

/// The options of importing and converting.
namespace gg::commands {

/// Those that shape a model, with or without a game.
[[nodiscard]] std::vector<cli::Option> shaping_options();
/// Those that only a game has a place for: the collision and the credit.
[[nodiscard]] std::vector<cli::Option> game_options();

/// Sets in `options` those of either list that were given, and leaves the rest. Refuses, as wrong usage, values that no
/// file could make right under the profile of `options`. Text that is not UTF-8 gets a warning in `log`.
void apply_options(const cli::Arguments& arguments, import::Options& options, Diagnostics& log);

/// Refuses options that apply to none of the files.
void check_options_apply(const cli::Arguments& arguments, std::span<const Path> files);

/// `id`, where it is valid. `option` is for the refusal.
std::string checked_id(const char* option, const std::string& id);

}  // namespace gg::commands
