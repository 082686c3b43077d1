#pragma once

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <functional>

#include "greengames/script_check/engine.hpp"

namespace gg::script {

/// In one tick. A step is a call or a jump, such as a turn of a loop.
inline constexpr std::int64_t max_steps = 10'000'000;
/// Processor time in one tick, for the built-in functions that QuickJS does not count or interrupt.
inline constexpr int max_seconds = 3;

enum class Breach : std::uint8_t { none, steps, time, memory };

/// Holds a script to its limits. Once one is breached, every call that the script makes fails, past any `catch`.
class Guard {
 public:
  explicit Guard(const script_check::Engine& engine);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;

  /// Gives a fresh allowance of steps and time.
  void renew();
  /// Counts work that the interpreter does for the script.
  void charge(std::int64_t steps) { steps_ += steps; }
  [[nodiscard]] Breach breach();

  /// Runs `job`, which enters script code through `in_script`. False where the script was stuck inside QuickJS and had
  /// to be abandoned there: the engine is then fit only to be destroyed.
  [[nodiscard]] bool run(const std::function<void()>& job);

  /// Wraps each call that can run script code, which is the only place where it may be abandoned.
  auto in_script(const auto& call) { return within(true, call); }
  /// Wraps what script code calls in the interpreter.
  auto in_host(const auto& call) { return within(false, call); }

 private:
  auto within(bool script, const auto& call) {
    const bool outer = in_script_;
    in_script_ = static_cast<int>(script);
    auto result = call();
    in_script_ = static_cast<int>(outer);
    return result;
  }
  void trip(Breach breach);
  static void on_heartbeat(int signal);

  const script_check::Engine& engine_;
  std::int64_t steps_ = 0;
  bool memory_reported_ = false;
  std::atomic<int> heartbeats_ = 0;
  std::atomic<Breach> breach_ = Breach::none;
  volatile std::sig_atomic_t in_script_ = 0;
  sigjmp_buf exit_{};
};

}  // namespace gg::script
