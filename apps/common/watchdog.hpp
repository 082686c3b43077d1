#pragma once

#include <chrono>
#include <memory>

#include "greengames/cli/command.hpp"

namespace gg::app {

/// Several times what a script needs to reach any of the limits that are counted.
inline constexpr std::chrono::seconds longest_tick{10};

/// Ends the program, with GB774 as its whole report, where a script is stuck in built-in functions that count no steps.
/// Make one on the thread that plays, before the `script::Match`, and call `beat` on every tick or frame.
/// It counts that thread's processor time, so neither waiting nor a busy machine sets it off. In WebAssembly, the
/// thread that started this one watches it by the clock.
class Watchdog {
 public:
  explicit Watchdog(const cli::Report& report, std::chrono::seconds limit = longest_tick);
  ~Watchdog();

  void beat();

 private:
  [[nodiscard]] static cli::Report last_words(bool json, std::chrono::seconds limit);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg::app
