#include <benchmark/benchmark.h>

#include "greengames/fo3d_bake/bake.hpp"
#include "greengames/fo3d_bake/check.hpp"
#include "inputs.hpp"
#include "support/host.hpp"

namespace gg::bench {
namespace {

/// As many descriptions as the benchmark's argument, in folders of 50, each including a template of 20 hats.
struct Tree {
  explicit Tree(const benchmark::State& state) {
    write_meshes(sources, 10'000);
    sources.write("fo3d.json", "{}");
    sources.write("TEMPLATE_hats.fo3d", hats(20, "box.glb"));
    for (int number = 0; number < state.range(0); ++number) write(number, 1);
  }
  void write(int number, int scale) {
    sources.write(fmt::format("{}/{}.fo3d", number / 50, number),
                  fmt::format("Model ../body.glb Scale {}\nInclude ../TEMPLATE_hats.fo3d", scale));
  }
  void bake(benchmark::State& state, std::int64_t expected) const {
    Diagnostics log;
    if (fo3d_bake::bake(sources.path(), baked.path(), log, test::host()).baked != expected)
      state.SkipWithError("baked the wrong number");
  }

  test::Scratch sources;
  test::Scratch baked;
};

void check(benchmark::State& state, bool syntax_only) {
  const Tree tree(state);
  for ([[maybe_unused]] auto step : state) {
    Diagnostics log;
    fo3d_bake::check(std::span(&tree.sources.path(), 1), {syntax_only}, log, test::host());
    if (log.has_errors()) state.SkipWithError(test::text_of(log));
  }
}

void bake_everything(benchmark::State& state) {
  const Tree tree(state);
  for ([[maybe_unused]] auto step : state) {
    tree.bake(state, state.range(0));
    state.PauseTiming();
    std::filesystem::remove_all(tree.baked.path());
    state.ResumeTiming();
  }
}

void bake_one_change(benchmark::State& state) {
  Tree tree(state);
  tree.bake(state, state.range(0));
  int scale = 1;
  for ([[maybe_unused]] auto step : state) {
    tree.write(0, ++scale);
    tree.bake(state, 1);
  }
}

void bake_nothing(benchmark::State& state) {
  const Tree tree(state);
  tree.bake(state, state.range(0));
  for ([[maybe_unused]] auto step : state) tree.bake(state, 0);
}

void by_descriptions(benchmark::Benchmark* run) {
  run->Arg(5)->Arg(500)->Arg(5000)->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK_CAPTURE(check, syntax, true)->Apply(by_descriptions);
BENCHMARK_CAPTURE(check, full, false)->Apply(by_descriptions);
BENCHMARK(bake_everything)->Apply(by_descriptions);
BENCHMARK(bake_one_change)->Apply(by_descriptions);
BENCHMARK(bake_nothing)->Apply(by_descriptions);

}  // namespace
}  // namespace gg::bench
