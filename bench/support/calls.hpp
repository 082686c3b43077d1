#pragma once

#include <benchmark/benchmark.h>

/// Times library calls.
namespace gg::bench {

/// Times `job`, keeping its result from being optimised away.
void repeat(benchmark::State& state, const auto& job) {
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(job());
}

/// By the wall clock, since a call may use several threads.
inline void as_calls(benchmark::Benchmark* timed) { timed->UseRealTime()->Unit(benchmark::kMillisecond); }

}  // namespace gg::bench
