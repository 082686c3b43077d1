#include "common/watchdog.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <condition_variable>
#include <cstdlib>
#include <ctime>
#include <mutex>

#include "common/program.hpp"
#include "greengames/core/codes.hpp"

namespace gg::app {
namespace {

constexpr std::chrono::milliseconds between_looks{250};

std::chrono::nanoseconds processor_time(pthread_t thread) {
  clockid_t clock{};
  timespec time{};
  if (pthread_getcpuclockid(thread, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// The playing thread is still running, so no destructor may.
[[noreturn]] void end_program(bool json, std::chrono::seconds limit) {
  cli::Report report{.json = json};
  report.diagnostics.error(Code::script_too_slow, {"scripts/principal.js"},
                           fmt::format("the script took over {} seconds in one tick", limit.count()),
                           "look for a loop that never ends, or one that searches or copies a very long list or text");
  std::_Exit(finish(report));
}

}  // namespace

Watchdog::Watchdog(const cli::Report& report, std::chrono::seconds limit) {
  const auto watch = [this, limit, json = report.json, player = pthread_self()](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    std::chrono::nanoseconds at_last_beat{};
    while (!stopped.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); })) {
      const std::chrono::nanoseconds used = processor_time(player);
      if (beaten_.exchange(false)) at_last_beat = used;
      if (used - at_last_beat > limit) end_program(json, limit);
    }
  };
  try {
    thread_ = std::jthread(watch);
  } catch (const std::system_error&) {
    return;  // Where the system allows no more threads, the game plays unwatched.
  }
}

}  // namespace gg::app
