// Validating and packing, as library calls and as whole commands. The Khronos validator is timed beside `validar`
// where Node can load the npm package gltf-validator, as it can with NODE_PATH set to the folder that holds it.

#include <fmt/format.h>

#include "bench/support/calls.hpp"
#include "bench/support/side_by_side.hpp"
#include "greengames/game/game.hpp"
#include "greengames/game/package.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/platform/files.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::bench {
namespace {

constexpr int process_runs = 15;

constexpr const char* khronos_script = R"(
  const bytes = new Uint8Array(require('fs').readFileSync(process.argv[1]));
  require('gltf-validator').validateBytes(bytes).then((report) => { process.exitCode = report.issues.numErrors && 1; });
)";

Contest against_khronos(const Path& ours, const Path& model) {
  return {.ours = greengames({"validar", ours}),
          .peer = {"node", "-e", khronos_script, model},
          .peer_check = {"node", "-e", "require('gltf-validator')"}};
}

Bytes character(int clips, std::uint32_t seed = 1) { return gltf::write(test::bending_tube(20, clips, seed)).bytes; }

game::Files game_with(int models) {
  game::Files files = game::starter_game("bench");
  for (int i = 0; i < models; ++i) files[fmt::format("modelos/model-{}.glb", i)] = character(8, i + 1);
  return files;
}

/// A game on disk, with its package.
struct Stage {
  explicit Stage(int models) {
    const game::Files files = game_with(models);
    game::write_folder(folder, files);
    write_file(package, game::pack(files));
  }

  test::Scratch scratch;
  Path folder = scratch / "game";
  Path package = scratch / "game.ggx";
};

void check_glb(benchmark::State& state) {
  const Bytes glb = character(state.range());
  for ([[maybe_unused]] const auto iteration : state) {
    Diagnostics problems;
    benchmark::DoNotOptimize(contract::check_glb(glb, "model.glb", problems));
  }
  state.SetBytesProcessed(state.iterations() * glb.size());
}

void load(benchmark::State& state) {
  const Stage stage(state.range());
  for ([[maybe_unused]] const auto iteration : state) {
    Diagnostics problems;
    benchmark::DoNotOptimize(game::load(stage.folder, {}, problems));
  }
}

void pack(benchmark::State& state) {
  const game::Files files = game_with(state.range());
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(game::pack(files));
}

void unpack(benchmark::State& state) {
  const Bytes package = game::pack(game_with(state.range()));
  for ([[maybe_unused]] const auto iteration : state) benchmark::DoNotOptimize(game::unpack(package, "game.ggx"));
}

void validar_model(benchmark::State& state) {
  test::Scratch scratch;
  const Path model = scratch.write("model.glb", as_text(character(state.range())));
  time_side_by_side(state, against_khronos(model, model));
}

/// With 0, `validar` takes the model alone, as the peer does. With 1 it takes the whole game.
void validar_knight(benchmark::State& state) {
  const Path source = test::shared_path("corpus/models/kaykit-knight/Knight.glb");
  if (!std::filesystem::exists(source)) return state.SkipWithMessage("needs ../shared");
  const test::Scratch scratch;
  const test::Outcome imported =
      test::greengames({"importar", source, "--juego", scratch / "game", "--alto", "1.8", "--colision", "capsula",
                        "--autor", "Kay Lousberg", "--licencia", "CC0-1.0"});
  if (imported.status != 0) return state.SkipWithError(imported.out + imported.err);
  const Path model = scratch / "game/modelos/knight.glb";
  time_side_by_side(state, against_khronos(state.range() == 0 ? model : scratch / "game", model));
}

void on_game(benchmark::State& state, const char* command) {
  const Stage stage(state.range());
  time_side_by_side(state, {.ours = greengames({command, stage.folder})});
}

void desempaquetar(benchmark::State& state) {
  const Stage stage(state.range());
  time_side_by_side(state, {.ours = greengames({"desempaquetar", stage.package, "--salida", stage.folder}),
                            .prepare = [&] { std::filesystem::remove_all(stage.folder); }});
}

void clip_counts(benchmark::Benchmark* each) { each->ArgName("clips")->Arg(1)->Arg(3)->Arg(30); }
void model_counts(benchmark::Benchmark* each) { each->ArgName("models")->Arg(1)->Arg(6)->Arg(60); }
void processes(benchmark::Benchmark* each) {
  each->UseManualTime()->Iterations(process_runs)->Unit(benchmark::kMillisecond);
}

BENCHMARK(check_glb)->Apply(clip_counts)->Apply(as_calls);
BENCHMARK(load)->Apply(model_counts)->Apply(as_calls);
BENCHMARK(pack)->Apply(model_counts)->Apply(as_calls);
BENCHMARK(unpack)->Apply(model_counts)->Apply(as_calls);
BENCHMARK(validar_model)->Apply(clip_counts)->Apply(processes);
BENCHMARK(validar_knight)->ArgName("game")->Arg(0)->Arg(1)->Apply(processes);
BENCHMARK_CAPTURE(on_game, validar, "validar")->Apply(model_counts)->Apply(processes);
BENCHMARK_CAPTURE(on_game, info, "info")->Apply(model_counts)->Apply(processes);
BENCHMARK_CAPTURE(on_game, empaquetar, "empaquetar")->Apply(model_counts)->Apply(processes);
BENCHMARK(desempaquetar)->Apply(model_counts)->Apply(processes);

}  // namespace
}  // namespace gg::bench
