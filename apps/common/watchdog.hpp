#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "greengames/cli/command.hpp"

namespace gg::app {

/// Several times what a script needs to reach any of the limits that are counted.
inline constexpr std::chrono::seconds longest_tick{10};

/// Ends the program, with GB774 as its whole report, where a script is stuck in built-in functions that count no steps.
/// Make one on the thread that plays, before the `script::Match`, and call `beat` on every tick or frame.
/// It counts that thread's processor time, so neither waiting nor a busy machine sets it off.
class Watchdog {
 public:
  explicit Watchdog(const cli::Report& report, std::chrono::seconds limit = longest_tick);

  void beat() { beaten_.store(true, std::memory_order_relaxed); }

 private:
  std::atomic<bool> beaten_ = true;
  std::jthread thread_;
};

}  // namespace gg::app
