#include <fmt/format.h>

#include "bench/support/side_by_side.hpp"
#include "greengames/game/starter.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "greengames/script/match.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

constexpr int settling_ticks = 300;

/// `COUNT` pieces, as models up to the limit, and an actor for every 15. `move` runs for each piece on each tick.
constexpr const char* crowd_script = R"(
const side = Math.ceil(Math.sqrt(COUNT));
mundo.pieza('suelo').tamano = [400, 1, 400];
for (let i = 0; i < COUNT; i++) {
  const home = [(i % side - side / 2) * 2.5 + 1.2, 0.5, (Math.floor(i / side) - side / 2) * 2.5 + 1.2];
  const shape = i < 300 ? { forma: 'modelo', modelo: 'cubo' } : { forma: 'caja' };
  const piece = mundo.crearPieza({ ...shape, posicion: home, tamano: [1, 1, 1], material: 'rojo' });
  mundo.cadaCuadro(move(piece, home, i));
}
for (let i = 0; i < COUNT / 15; i++) {
  const anywhere = () => [(Math.random() - 0.5) * side * 2, 0, (Math.random() - 0.5) * side * 2];
  const actor = mundo.crearActor({ posicion: anywhere().with(1, 2), apariencia: { modelo: 'cubo' } });
  mundo.cada(1 + i % 7 / 10, () => actor.caminarHacia(anywhere()));
})";

/// Bodies that slide in circles on the floor, and never sleep.
constexpr const char* dynamic = R"(const move = (piece, home, i) => {
  piece.fisica = true;
  return () => { const a = mundo.tiempo * 2 + i; piece.velocidad = [Math.cos(a), piece.velocidad[1], Math.sin(a)]; };
};)";

/// The same, with every piece's touches reported.
constexpr const char* touching = R"(let touches = 0;
const move = (piece, home, i) => {
  piece.fisica = true;
  piece.alTocar(() => touches++);
  return () => { const a = mundo.tiempo * 2 + i; piece.velocidad = [Math.cos(a), piece.velocidad[1], Math.sin(a)]; };
};)";

/// Bodies that are drawn to the centre, where they press on one another in one heap.
constexpr const char* heap = R"(const move = (piece) => {
  piece.fisica = true;
  return () => { const [x, , z] = piece.posicion; piece.velocidad = [(z - x) / 8, piece.velocidad[1], (-x - z) / 8]; };
};)";

constexpr const char* placed = R"(const move = (piece, [x, y, z], i) => () => {
  const a = mundo.tiempo * 2 + i;
  piece.posicion = [x + Math.cos(a) / 2, y, z + Math.sin(a) / 2];
  piece.rotacion = [0, a * 20, 0];
};)";

constexpr const char* platforms = R"(const move = (piece, home, i) => {
  piece.movimiento = { hasta: home.with(0, home[0] + 1), duracion: 1 + i % 5 };
  return () => { piece.opacidad = 0.75 + Math.sin(mundo.tiempo + i) / 4; };
};)";

game::Game crowd_game(const char* move, std::int64_t count) {
  game::Files files = game::minimal_game("crowd");
  files["modelos/cubo.glb"] = gltf::write(test::model_of(test::box_primitive())).bytes;
  append(files[game::main_script_path], bytes_of(fmt::format("const COUNT = {};\n{}{}", count, move, crowd_script)));
  Diagnostics problems;
  game::Game game = game::validate(std::move(files), script::check_scripts, problems);
  if (problems.has_errors()) throw std::runtime_error(test::text_of(problems));
  return game;
}

void tick(benchmark::State& state, const char* move) {
  ThreadPool pool(static_cast<unsigned>(state.range(1)));
  const game::Game game = crowd_game(move, state.range(0));
  script::Match match(game, script::default_seed, {.executor = &pool});
  for (int i = 0; i < settling_ticks; ++i) match.step();
  for ([[maybe_unused]] auto _ : state) match.step();
  if (match.failure()) state.SkipWithError(describe(*match.failure()));
}

void start(benchmark::State& state) {
  const game::Game game = crowd_game(dynamic, state.range(0));
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(script::Match(game).world().hash());
}

/// The example's playthrough, from the start of the match.
void example(benchmark::State& state) {
  Diagnostics problems;
  const game::Game game = script::load_game(test::source_path("examples/isla"), problems);
  const world::Recording recording = world::read_recording(test::source_path("examples/isla/pruebas/partida.json"));
  for ([[maybe_unused]] auto _ : state) {
    script::Match match(game, *recording.seed);
    for (world::Tick next = 1; next <= recording.last_tick(); ++next) match.step(recording.input_at(next));
    if (match.world().hash() != recording.hashes.back()) state.SkipWithError("the replay differs");
  }
  state.counters["times_real_time"] = {static_cast<double>(recording.last_tick()) / world::ticks_per_second,
                                       benchmark::Counter::kIsIterationInvariantRate};
}

/// The whole process, with loading and validation.
void command(benchmark::State& state) {
  bench::time_side_by_side(
      state, {.ours = {test::built_program("greengames-match"), "simular", test::source_path("examples/isla"),
                       "--entradas", test::source_path("examples/isla/pruebas/ruta.json"), "--cuadros",
                       std::to_string(state.range(0)), "--json"}});
}

void crowds(benchmark::Benchmark* runs) {
  runs->ArgNames({"pieces", "threads"})
      ->ArgsProduct({{30, 300, 3000}, {1, 2}})
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(tick, dynamic, dynamic)->Apply(crowds);
BENCHMARK_CAPTURE(tick, touching, touching)->Apply(crowds);
BENCHMARK_CAPTURE(tick, heap, heap)->Apply(crowds);
BENCHMARK_CAPTURE(tick, placed, placed)->Apply(crowds);
BENCHMARK_CAPTURE(tick, platforms, platforms)->Apply(crowds);
BENCHMARK(start)->ArgName("pieces")->Arg(30)->Arg(300)->Arg(3000)->Unit(benchmark::kMillisecond);
BENCHMARK(example)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(command)->ArgName("ticks")->Arg(0)->Arg(1000)->Arg(10'000)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gg
