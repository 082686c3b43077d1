// Each command on a large input, and on one that is ten times as large in one way alone. The counters `time_x` and
// `memory_x` are how much more processor time and peak memory the second takes.

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "axes.hpp"

namespace gg::bench {
namespace {

struct Cost {
  double seconds = 0;
  double kilobytes = 0;
};

std::optional<Cost> cost_of_child(int child) {
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) != child || status != 0) return {};
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
  };
  return Cost{seconds(usage.ru_utime) + seconds(usage.ru_stime), static_cast<double>(usage.ru_maxrss)};
}

std::optional<Cost> cost_at(const Axis& axis, int amount) {
  test::Scratch folder;
  // A child's peak memory counts its parent's, so the input is made in a process of its own.
  const int writer = fork();
  if (writer == 0) {
    axis.write(folder, amount);
    _exit(0);
  }
  if (!cost_of_child(writer)) return {};
  Command words{"env", "--chdir=" + folder.path().string()};
  words.append_range(greengames(axis.arguments));
  return cost_of_child(test::spawn(words, folder.path()));
}

void sweep(benchmark::State& state, const Axis& axis) {
  for ([[maybe_unused]] const auto iteration : state) {
    const std::optional<Cost> one = cost_at(axis, axis.large), ten = cost_at(axis, 10 * axis.large);
    if (!one || !ten) return state.SkipWithError("the command failed");
    state.SetIterationTime(ten->seconds);
    state.counters["time_x"] = ten->seconds / one->seconds;
    state.counters["memory_x"] = ten->kilobytes / one->kilobytes;
  }
}

}  // namespace
}  // namespace gg::bench

int main(int count, char** arguments) {
  for (const gg::bench::Axis& axis : gg::bench::all_axes()) {
    const std::string way = axis.arguments.front() == "convertir" ? axis.arguments.back() : axis.arguments.front();
    benchmark::RegisterBenchmark("growth/" + std::string(axis.name) + '/' + way, gg::bench::sweep, axis)
        ->UseManualTime()
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
  }
  benchmark::Initialize(&count, arguments);
  benchmark::RunSpecifiedBenchmarks();
}
