#include <benchmark/benchmark.h>

#include "greengames/fo3d/baked/baked.hpp"
#include "greengames/fo3d/flatten.hpp"
#include "greengames/fo3d/instance.hpp"
#include "greengames/fo3d_bake/bake.hpp"
#include "inputs.hpp"
#include "support/host.hpp"

namespace gg::bench {
namespace {

using namespace fo3d;

constexpr int hat_count = 200;

/// A baked character whose size in triangles is the benchmark's argument.
struct Hero {
  explicit Hero(const benchmark::State& state, std::string_view cut_file = "box.glb") {
    write_meshes(folder, state.range(0));
    folder.write("hero.fo3d", "Model body.glb\n" + hats(hat_count, cut_file));
    fo3d_bake::bake(folder.path(), folder / "baked", log);
  }
  [[nodiscard]] std::shared_ptr<const Character> load() const {
    return std::make_shared<Character>(read_baked(folder / "baked/hero.fo3d", nullptr, test::host()), nullptr,
                                       test::host());
  }

  test::Scratch folder;
  Diagnostics log;
};

/// Every change is to an outfit that the character has never composed.
void first_change(benchmark::State& state, const char* cut_file) {
  const Hero hero(state, cut_file);
  while (state.KeepRunningBatch(hat_count)) {
    state.PauseTiming();
    std::optional<Instance> instance(hero.load());
    state.ResumeTiming();
    for (int hat = 1; hat <= hat_count; ++hat) instance->play({1, 1}, {0, hat});
    state.PauseTiming();
    instance.reset();
    state.ResumeTiming();
  }
}

void repeated_change(benchmark::State& state) {
  Instance instance(Hero(state).load());
  int hat = 0;
  for ([[maybe_unused]] auto step : state) instance.play({1, 1}, {0, hat = hat % 2 + 1});
}

void advance(benchmark::State& state) {
  Instance instance(Hero(state).load());
  instance.play({1, 3}, {0, 1});
  std::vector<mat4> palette;
  for ([[maybe_unused]] auto step : state) {
    instance.advance(1.F / 60);
    for (const Batch& batch : instance.outfit()->batches) instance.palette(batch, palette);
  }
}

/// 300 characters, in a troupe or each alone.
void advance_many(benchmark::State& state, bool together) {
  const auto character = Hero(state).load();
  std::vector<Instance> instances;
  std::vector<Instance*> all;
  instances.reserve(300);
  while (instances.size() < 300) all.push_back(&instances.emplace_back(character));
  for (Instance& instance : instances) instance.play({1, 3}, {0, 1});
  Troupe troupe;
  for ([[maybe_unused]] auto step : state) {
    if (together) troupe.advance(all, 1.F / 60);
    for (Instance& instance : std::span(instances).first(together ? 0 : all.size())) instance.advance(1.F / 60);
  }
}

void load_baked(benchmark::State& state) {
  const Hero hero(state);
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(hero.load());
}

void flatten_outfit(benchmark::State& state) {
  Hero hero(state);
  const auto character = hero.load();
  for ([[maybe_unused]] auto step : state) benchmark::DoNotOptimize(flatten(*character, {0, 1}, hero.log));
}

void by_triangles(benchmark::Benchmark* run) {
  run->Arg(1000)->Arg(10'000)->Arg(100'000)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(first_change, box, "box.glb")->Apply(by_triangles);
BENCHMARK_CAPTURE(first_change, ball, "ball.glb")->Apply(by_triangles);
BENCHMARK(repeated_change)->Apply(by_triangles);
BENCHMARK(advance)->Apply(by_triangles);
BENCHMARK_CAPTURE(advance_many, together, true)->Arg(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK_CAPTURE(advance_many, alone, false)->Arg(1000)->Unit(benchmark::kMicrosecond);
BENCHMARK(load_baked)->Apply(by_triangles);
BENCHMARK(flatten_outfit)->Apply(by_triangles);

}  // namespace
}  // namespace gg::bench
