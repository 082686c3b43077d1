#include <cmath>

#include "bench/support/side_by_side.hpp"
#include "fbx_writer/sketch.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "greengames/retarget/add_clips.hpp"
#include "support/environment.hpp"

namespace gg::bench {
namespace {

/// A skinned sheet on 40 bones, with that many takes and about 1,000 triangles for each.
Bytes character(std::int64_t takes, bool ascii = false) {
  const int side = static_cast<int>(std::sqrt(500.0 * static_cast<double>(takes)));
  return test::waving_sheet(side, 40, static_cast<int>(takes)).bytes({.ascii = ascii, .compressed = true});
}

void read(benchmark::State& state, bool ascii) {
  const Bytes bytes = character(state.range(), ascii);
  ThreadPool pool;
  for ([[maybe_unused]] const auto run : state) {
    Diagnostics log;
    benchmark::DoNotOptimize(fbx::read(bytes, {}, log, {&pool}));
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(bytes));
}

void add_clips(benchmark::State& state) {
  Diagnostics log;
  const Model source = fbx::read(character(state.range()), {.meshes = false}, log);
  Model model = fbx::read(character(1), {}, log);
  for ([[maybe_unused]] const auto run : state) {
    model.clips.clear();
    retarget::add_clips(model, source, "clips.fbx", log);
  }
}

/// Against FBX2glTF from PATH: the format's own example of `importar`, or a plain `convertir`.
void fbx_knight(benchmark::State& state, bool into_game) {
  const Path source = test::shared_path("corpus/models/quaternius-knight-fbx/KnightCharacter.fbx");
  if (!std::filesystem::exists(source)) return state.SkipWithMessage("needs ../shared");
  const test::Scratch scratch;
  const Command imported{"importar",   source,    "--juego", scratch / "game", "--alto",     "1.8",
                         "--colision", "capsula", "--autor", "Quaternius",     "--licencia", "CC0-1.0"};
  time_side_by_side(
      state,
      {.ours = greengames(into_game ? imported : Command{"convertir", source, "-o", scratch / "game/knight.glb"}),
       .peer = {"FBX2glTF", "--binary", "--input", source, "--output", scratch / "peer"},
       .prepare = [&] { std::filesystem::remove_all(scratch / "game"); }});
}

void calls(benchmark::Benchmark* each) {
  each->ArgName("takes")->Arg(1)->Arg(10)->Arg(100)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(read, binary, false)->Apply(calls);
BENCHMARK_CAPTURE(read, ascii, true)->Apply(calls);
BENCHMARK(add_clips)->Apply(calls);
BENCHMARK_CAPTURE(fbx_knight, importar, true)->UseManualTime()->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(fbx_knight, convertir, false)->UseManualTime()->Iterations(21)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gg::bench
