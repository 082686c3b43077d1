#pragma once

#include <string>

#include "greengames/import/batch.hpp"
#include "greengames/text/json_writer.hpp"

namespace gg::commands {

/// For people: each asset's limits before and after, its changes with their errors, and its bytes by kind. Of several
/// assets, each gets one line and its changes.
[[nodiscard]] std::string describe_batch(const import::Batch& batch, const Path& game);

/// Writes the member "assets".
void write_assets(const import::Batch& batch, JsonWriter& json);

}  // namespace gg::commands
