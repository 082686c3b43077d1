#pragma once

#include "greengames/cli/command.hpp"
#include "greengames/import/batch.hpp"

/// The report that the importing and converting commands share.
namespace gg::commands {

/// Puts a batch in the report. For people: each asset's limits before and after, its changes with their errors, and its
/// bytes by kind; of several assets, each gets one line and its changes. `verb` starts the last line: "imported".
void report_batch(const import::Batch& batch, const char* verb, const Path& game, cli::Report& report);

/// `host`, showing a batch's progress where there is a terminal.
[[nodiscard]] Host with_progress(Host host);

}  // namespace gg::commands
