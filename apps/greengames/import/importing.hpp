#pragma once

#include <string>
#include <vector>

#include "greengames/cli/command.hpp"
#include "greengames/import/batch.hpp"

/// The options of `importar`, and its report.
namespace gg::commands {

[[nodiscard]] std::vector<cli::Option> import_options();

/// Refuses, as wrong usage, values that no file could make right and options that apply to none of the files.
[[nodiscard]] import::Options read_import_options(const cli::Arguments& arguments);

/// For people: each asset's limits before and after, its changes with their errors, and its bytes by kind. Of several
/// assets, each gets one line and its changes.
[[nodiscard]] std::string describe_batch(const import::Batch& batch, const Path& game);

/// Writes the member "assets".
void write_assets(const import::Batch& batch, JsonWriter& json);

}  // namespace gg::commands
