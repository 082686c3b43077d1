#include "common/watchdog.hpp"

#include "common/program.hpp"
#include "greengames/platform/web/outside.hpp"

namespace gg::app {

struct Watchdog::State {};

Watchdog::Watchdog(const cli::Report& report, std::chrono::seconds limit) {
  web::tell("watch", bytes_of(text_of(last_words(report.json, limit))), bytes_of(std::to_string(limit.count())));
}

Watchdog::~Watchdog() { web::tell("unwatch"); }

void Watchdog::beat() { web::tell("beat"); }

}  // namespace gg::app
