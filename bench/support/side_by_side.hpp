#pragma once

#include <benchmark/benchmark.h>

#include <functional>
#include <string>
#include <vector>

/// Times whole processes, from their start to their exit, inside a Google Benchmark registered with `UseManualTime()`.
namespace gg::bench {

/// A program, found on PATH where it has no folder, and its arguments. No shell is involved and output is discarded.
using Command = std::vector<std::string>;

/// The `greengames` beside this benchmark, with arguments.
[[nodiscard]] Command greengames(Command arguments);

struct Contest {
  Command ours;
  Command peer;        ///< Empty to time ours alone.
  Command peer_check;  ///< Succeeds only where the peer is installed. By default its program need only start.
  std::function<void()> prepare;  ///< Called, untimed, before each run of ours.
};

/// After one warm-up, runs the peer and ours in turn on each iteration, so that both meet the same machine.
/// The benchmark's time is ours. The counters are the medians `ours_ms` and `peer_ms`, and `ratio`, which is the second
/// over the first. A peer that is not installed is labelled as skipped; a run that fails makes the benchmark an error.
void time_side_by_side(benchmark::State& state, const Contest& contest);

}  // namespace gg::bench
