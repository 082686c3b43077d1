#include "common/watchdog.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"

namespace gg::app {

cli::Report Watchdog::last_words(bool json, std::chrono::seconds limit) {
  cli::Report report{.json = json};
  report.diagnostics.error(Code::script_too_slow, {"scripts/principal.js"},
                           fmt::format("the script took over {} seconds in one tick", limit.count()),
                           "look for a loop that never ends, or one that searches or copies a very long list or text");
  return report;
}

}  // namespace gg::app
