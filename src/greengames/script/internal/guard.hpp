#pragma once

#include <cstdint>

#include "greengames/core/host.hpp"
#include "greengames/script_check/engine.hpp"

namespace gg::script {

enum class Breach : std::uint8_t { none, steps, items, memory, stack, cancelled };

/// Holds a script to its limits. Once one is breached, every call that the script makes fails, past any `catch`.
/// Nothing here reads a clock, so a script is stopped at the same place on every run.
class Guard {
 public:
  Guard(const script_check::Engine& engine, const Host& host);
  Guard(const Guard&) = delete;
  Guard& operator=(const Guard&) = delete;

  /// Gives a fresh allowance of steps and items.
  void renew();
  /// Counts work that the API does for the script.
  void charge(std::int64_t steps) { steps_ += steps; }
  [[nodiscard]] Breach breach();

 private:
  void trip(Breach breach);
  void meter_list_methods();
  static int on_interrupt(JSRuntime* runtime, void* opaque);
  static JSValue call_list_method(JSContext* context, JSValue list, int count, JSValue* arguments, int reach,
                                  JSValue* method);

  const script_check::Engine& engine_;
  std::function<bool()> is_cancelled_;
  std::int64_t steps_ = 0;
  std::int64_t items_ = 0;
  bool memory_reported_ = false;
  Breach breach_ = Breach::none;
};

}  // namespace gg::script
