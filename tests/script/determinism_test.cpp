#include <fmt/format.h>

#include <set>

#include "fixture.hpp"
#include "greengames/game/package.hpp"
#include "greengames/platform/files.hpp"
#include "greengames/platform/thread_pool.hpp"

namespace gg::script {
namespace {

struct GoldenScene {
  const char* name;
  std::string scene;
  const char* script;
  int ticks;
  const char* hash;
};

std::vector<GoldenScene> golden_scenes() {
  return {
      {"heap", on_floor(), R"(
          const models = ['robot', 'cubo', 'cuna'];
          const pieces = Array.from({ length: 300 }, (_, i) => mundo.crearModelo(models[i % 3], {
            posicion: [Math.sin(i) * 6, 2 + i * 0.08, Math.cos(i * 1.7) * 6], rotacion: [i * 7, Math.atan2(i, 9) * 57, 0],
            escala: 0.5 + Math.random() / 2, fisica: true }));
          for (let i = 0; i < 250; i++) {  // Enough bodies for the physics to use threads.
            mundo.crearPieza({ forma: 'esfera', posicion: [i % 16 - 8, 30, (i >> 4) - 8], tamano: [0.6, 0.6, 0.6],
                               material: 'rojo', fisica: true });
          }
          mundo.cadaCuadro(() => {
            const p = pieces[mundo.cuadro % 300], [x, y, z] = p.posicion;
            p.velocidad = [-Math.tanh(x) * 4, Math.exp(Math.sin(y)) + 3, -Math.cbrt(z) * 1.1 ** Math.cos(x)];
          });
          pieces[0].alTocar((other) => mundo.mensaje(other.id));)",
       180, "26b957ffdd1e1d98"},
      {"course",
       on_floor(
           R"({ "id": "rampa", "forma": "rampa", "posicion": [0, 1, 5], "tamano": [9, 2, 6], "rotacion": [0, 12, 0], "material": "rojo" },
                   { "id": "disco", "forma": "cilindro", "posicion": [0, 0.1, 0], "tamano": [7, 0.2, 5], "material": "azul", "movimiento": { "giro": [0, 40, 0] } },
                   { "id": "huevo", "forma": "esfera", "posicion": [1, 6, 6], "tamano": [1, 1.5, 1], "material": "blanco", "fisica": true },
                   { "id": "muro", "forma": "caja", "posicion": [-5, 1, -3], "tamano": [1, 2, 4], "material": "gris", "movimiento": { "hasta": [5, 1, -3], "duracion": 2.5 } })",
           R"("avatar": { "posicion": [0, 1, 0], "modelo": "robot" },
                   "terreno": { "bloques": [ { "desde": [4, 0, -6], "hasta": [6, 0, 2], "color": "verde" } ] })"),
       R"(for (let i = 0; i < 8; i++) {
            const actor = mundo.crearActor({ posicion: [i * 2 - 8, 3, -8] });
            mundo.cada(0.7 + i / 10, () => { actor.caminarHacia([Math.random() * 16 - 8, 0, Math.random() * 16 - 8]); actor.saltar(); });
          }
          mundo.pieza('rampa').alTocar(() => sonido.muestra('campana'));)",
       600, "97a95ebc588e66d7"},
      // Every bit of each result goes into the hash, through the id of an actor.
      {"maths", R"({ "piezas": [] })", R"(
          const names = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'asinh', 'acosh', 'atanh',
                         'exp', 'expm1', 'log', 'log1p', 'log2', 'log10', 'pow', 'cbrt', 'hypot'];
          mundo.cadaCuadro(() => {
            let sum = 0n;
            for (let i = 0; i < 100; i++) {
              const x = Math.random() * (i % 2 ? 1 : 40), y = Math.random() * 9;
              const results = Float64Array.of(x ** y, ...names.map((name) => Math[name](x, y) || 0));
              for (const bits of new BigUint64Array(results.buffer)) sum = BigInt.asUintN(64, sum * 31n + bits);
            }
            mundo.crearActor({ id: `n${sum}`, posicion: [mundo.cuadro * 2, 9, 0] });
          });)",
       100, "35d075083ee57ed0"},
  };
}

/// Promises many threads, then runs the jobs on its caller's, from the last.
struct Backwards final : Executor {
  [[nodiscard]] unsigned concurrency() const override { return 9; }
  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    while (count > 0) job(--count);
  }
};

std::string hash_of(const Path& path, int ticks, const Host& host) {
  Diagnostics problems;
  const game::Game game = load_game(path, problems, host);
  if (problems.has_errors()) return test::text_of(problems);
  Match match(game, 7, host);
  for (int tick = 1; tick <= ticks; ++tick) {
    match.step({{static_cast<float>(tick / 50 % 3 - 1), tick / 80 % 2 == 0 ? 0.7F : -0.6F}, tick % 70 == 0});
  }
  return match.failure() ? describe(*match.failure()) : world::hash_text(match.world().hash());
}

// A change to any of these hashes breaks every user's recordings.
TEST(Determinism, GoldenHashes) {
  for (const GoldenScene& golden : golden_scenes()) {
    const test::Scratch scratch;
    const game::Files files = game_files(golden.scene, golden.script);
    game::write_folder(scratch / "game", files);
    write_file(scratch / "game.ggx", game::pack(files));
    ThreadPool two(2), four(4);
    Backwards backwards;
    for (const auto& [executor, path] : std::initializer_list<std::pair<Executor*, const char*>>{
             {nullptr, "game"}, {&two, "game"}, {&four, "game.ggx"}, {&backwards, "game"}}) {
      const Host host{.executor = executor};
      EXPECT_EQ(hash_of(scratch / path, golden.ticks, host), golden.hash) << golden.name << ", " << host.concurrency();
    }
  }
}

TEST(Determinism, GoldenHashesWithoutFusedMultiplyAdd) {
  const test::Outcome outcome =
      test::run({"env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-AVX2,-FMA_Usable,-AVX2_Usable",
                 test::built_program("test_script"), "--gtest_filter=Determinism.GoldenHashes"});
  EXPECT_THAT(outcome.out, HasSubstr("[  PASSED  ] 1 test."));
}

TEST(Determinism, WhichClipLoopsMovesNothing) {
  const auto hash_with = [](std::string_view clip) {
    Played game(fmt::format(R"(for (let i = 0; i < 9; i++) {{
        mundo.crearModelo('robot', {{ posicion: [i / 9, 1 + i * 2, 2], fisica: true, animacion: {} }}); }})",
                            clip));
    return game.run(180, forwards).world().hash();
  };
  EXPECT_EQ(hash_with("'caminar'"), hash_with("'saludar'"));
  EXPECT_EQ(hash_with("'caminar'"), hash_with("null"));
}

TEST(Determinism, TheHashSeesEachKindOfChange) {
  std::set<std::uint64_t> hashes;
  const std::vector<std::string> changes{"",
                                         "Math.random()",
                                         "p.visible = false",
                                         "p.posicion = [3, 3, 3.0001]",
                                         "p.material = 'rojo'",
                                         "p.destruir()",
                                         "sonido.tono(440, 1)",
                                         "mundo.ajustar({ gravedad: 3 })",
                                         "mundo.cargarEscena('principal')",
                                         "jugador.mirarHacia([5, 0, 0])",
                                         "jugador.ajustar({ rapidez: 2 })",
                                         "jugador.saltar()",
                                         "p.reproducir('quieto', { repetir: false })"};
  for (const std::string& change : changes) {
    Played game("const p = mundo.crearModelo('robot', { posicion: [3, 3, 3] }); mundo.despues(0.1, () => { " + change +
                " })");
    hashes.insert(game.run(120).world().hash());
  }
  EXPECT_EQ(hashes.size(), changes.size());
}

TEST(Determinism, TheHashSeesNothingOfThePresentation) {
  const std::string start = "const p = mundo.crearModelo('heroe', { posicion: [3, 3, 3], fisica: true });";
  Played shown(start + R"(
      mundo.mensaje('a'); interfaz.texto('t', 'b'); interfaz.barra('b', 0.5, { sobre: p }); camara.distancia = 3;
      camara.seguir(p); camara.girarA(40); mundo.crearLuz({ sobre: p }); sonido.musica('campana'); p.tenir('rojo');
      p.acoplar('cubo', 'mano'); p.mostrarParte('capa', false); mundo.ajustar({ cielo: 'negro' });
      mundo.cadaCuadro(() => mundo.rayo([3, 9, 3], [0, -1, 0]));)");
  EXPECT_EQ(shown.run(120, forwards).world().hash(), Played(start).run(120, forwards).world().hash());
}

TEST(Determinism, RandomNumbersFollowTheSeed) {
  const auto numbers = [](std::uint64_t seed) {
    return Played("console.log(Math.random())", on_floor(), {}, seed).log;
  };
  EXPECT_EQ(numbers(5), numbers(5));
  EXPECT_NE(numbers(5), numbers(6));
}

}  // namespace
}  // namespace gg::script
