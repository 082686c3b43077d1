#include <benchmark/benchmark.h>
#include <epoxy/gl.h>
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "bench/support/side_by_side.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/script/match.hpp"
#include "greengames/view/player/game_cameras.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/mixer.hpp"
#include "greengames/view/render/studio.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg {
namespace {

constexpr int joints = profile::contract[profile::Limit::joints];

/// A textured column of `20 * rows` triangles, skinned to as many joints as a skin may have.
Model dancer(int rows) {
  constexpr std::uint32_t around = 10;
  Model model = test::bending_tube(joints, 4);
  Primitive column{.uvs = {{}}, .material = 0};
  for (int row = 0; row <= rows; ++row) {
    for (std::uint32_t step = 0; step <= around; ++step) {
      const vec2 uv(static_cast<float>(step) / around, static_cast<float>(row) / rows);
      const vec3 out(std::sin(2 * std::numbers::pi * uv.x), 0, std::cos(2 * std::numbers::pi * uv.x));
      const auto here = static_cast<std::uint32_t>(column.positions.size()), below = here - around - 1;
      column.positions.push_back(out * 0.4F + vec3(0, 2 * uv.y, 0));
      column.normals.push_back(out);
      column.uvs[0].push_back(uv);
      const auto joint = static_cast<std::uint16_t>(uv.y * (joints - 4));
      column.joints.emplace_back(joint, joint + 1, joint + 2, joint + 3);
      column.weights.emplace_back(0.4F, 0.3F, 0.2F, 0.1F);
      if (row > 0 && step > 0)
        column.indices.insert(column.indices.end(), {below - 1, below, here, below - 1, here, here - 1});
    }
  }
  model.meshes[0].primitives = {column};
  media::Bitmap skin(256, 256);
  for (std::size_t i = 0; i < skin.rgba.size(); ++i) skin.rgba[i] = i % 4 == 3 ? 255 : i * (i % 4 + 1) / 64 % 256;
  model.images = {{.bytes = encode_png(skin)}};
  model.materials = {{}};
  model.materials[0].texture(TextureSlot::base_color).image = 0;
  return model;
}

/// A match of animated pieces with 500 triangles each, all in view and each at its own time in a clip.
struct Crowd {
  explicit Crowd(int pieces) {
    folder.write("juego.json", R"({ "formato": 1, "api": "1.2", "id": "baile", "titulo": "Baile" })");
    folder.write("escenas/principal.json", R"({ "piezas": [{ "id": "suelo", "forma": "caja", "posicion": [0, -0.5, 0],
                                                             "tamano": [200, 1, 200], "material": "verde" }] })");
    folder.write("modelos/columna.glb", as_text(gltf::write(dancer(25)).bytes));
    folder.write("scripts/principal.js", fmt::format(R"(for (let i = 0; i < {}; i++)
        mundo.crearModelo('columna', {{ posicion: [i % 20 * 1.5 - 14, 1, -2 - Math.floor(i / 20) * 1.5] }})
             .reproducir('clip-' + i % 4, {{ velocidad: 0.5 + i / 300 }});)",
                                                     pieces));
    Diagnostics problems;
    game = script::load_game(folder.path(), problems, test::host());
    if (problems.has_errors()) throw std::runtime_error(test::text_of(problems));
    match.emplace(game);
    if (match->failure()) throw Refusal(*match->failure());
    scene.camera = {.pitch = 35, .field_of_view = view::starting_camera.field_of_view};
    scene.camera.frame(view::points_of_interest(match->world()), area.aspect(), 1);
    stage.emplace(game, renderer.textures());
    stage->preload();
  }

  static constexpr view::Rect area{0, 0, 1280, 720};
  test::Scratch folder;
  game::Game game;
  std::optional<script::Match> match;
  OffscreenContext context;
  view::Renderer renderer{test::host()};
  std::optional<view::GameStage> stage;
  view::RenderScene scene;
};

/// Our own work for a frame with shadows: a tick, posing, culling and sorting. Only the calls into OpenGL are left out.
void frame_on_cpu(benchmark::State& state) {
  Crowd crowd(state.range(0));
  view::aim_shadows(crowd.scene);
  const view::ShadowMap shadows(16);
  view::DrawList list;
  for ([[maybe_unused]] auto frame : state) {
    crowd.match->step();
    crowd.stage->arrange(crowd.scene, crowd.match->world(), 0.5F);
    const mat4 sun = shadows.clip_from_world(crowd.scene);
    list.build(crowd.scene, crowd.scene.camera.clip_from_world(Crowd::area.aspect()), &sun);
    benchmark::DoNotOptimize(list.instances.data());
  }
}
BENCHMARK(frame_on_cpu)->ArgName("pieces")->Arg(3)->Arg(30)->Arg(300)->Unit(benchmark::kMicrosecond);

/// A tick on which a script changes the player's outfit, and the frame that shows it, up to the calls into OpenGL.
void outfit_change(benchmark::State& state) {
  test::Scratch folder;
  std::string text = "Model columna.glb\nAnim 1 1 ModelFile clip-0\n";
  for (int part = 0; part < state.range(0); ++part)
    text += fmt::format("Layer {} Value {} Attach bola.glb Link joint-{} Scale 0.{}\n", part % 4, 1 + part / 4,
                        part % joints, 100 + part);
  folder.write("columna.glb", as_text(gltf::write(dancer(100)).bytes));
  folder.write("bola.glb", as_text(gltf::write(test::model_of(test::sphere_primitive(8))).bytes));
  const test::Outcome imported = test::greengames(
      {"importar", folder.write("heroe.fo3d", text), "--juego", folder / "juego", "--vestuario", "0,1,2,3"});
  if (imported.status != 0) throw std::runtime_error(imported.out + imported.err);
  folder.write("juego/scripts/principal.js", fmt::format(R"(mundo.cadaCuadro(() => {{
        const value = 1 + mundo.cuadro % {};
        jugador.apariencia = {{ modelo: 'heroe', capas: {{ 0: value, 1: value, 2: value, 3: value }} }};
      }});)",
                                                         state.range(0) / 4));
  Diagnostics problems;
  const game::Game game = script::load_game(folder / "juego", problems, test::host());
  script::Match match(game);
  const OffscreenContext context;
  view::Renderer renderer{test::host()};
  view::GameStage stage(game, renderer.textures());
  stage.preload();
  view::RenderScene scene;
  view::DrawList list;
  for ([[maybe_unused]] auto change : state) {
    match.step();
    stage.arrange(scene, match.world(), 1);
    list.build(scene, scene.camera.clip_from_world(1), nullptr);
  }
  if (match.failure()) throw Refusal(*match.failure());
}
BENCHMARK(outfit_change)->ArgName("parts")->Arg(8)->Arg(800)->Unit(benchmark::kMicrosecond);

/// A whole frame at 1280x720. Set LIBGL_ALWAYS_SOFTWARE=1 to time software OpenGL where there is a GPU.
void frame_drawn(benchmark::State& state) {
  Crowd crowd(state.range(0));
  if (state.range(1) != 0) view::aim_shadows(crowd.scene);
  const view::Target target(Crowd::area.width, Crowd::area.height, !is_software_gl());
  const auto draw = [&] {
    crowd.match->step();
    crowd.stage->arrange(crowd.scene, crowd.match->world(), 0.5F);
    crowd.renderer.draw(crowd.scene, target, Crowd::area);
    glFinish();
  };
  draw();  // Compiles the shaders.
  for ([[maybe_unused]] auto frame : state) draw();
  state.counters["fps"] = benchmark::Counter(state.iterations(), benchmark::Counter::kIsRate);
}
BENCHMARK(frame_drawn)
    ->ArgNames({"pieces", "shadows"})
    ->ArgsProduct({{3, 30, 300}, {0, 1}})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

/// Every other tick of an example's playthrough as its player sees it, at 640x360 with shadows.
void example_frames(benchmark::State& state, const char* folder, const char* inputs) {
  constexpr view::Rect area{0, 0, 640, 360};
  Diagnostics problems;
  const game::Game game = script::load_game(test::source_path(folder), problems);
  const world::Recording played = world::read_recording(test::source_path(folder) / inputs);
  const OffscreenContext context;
  view::Renderer renderer(test::host());
  view::GameStage stage(game, renderer.textures());
  const view::Target target(area.width, area.height, !is_software_gl());
  view::RenderScene scene;
  for ([[maybe_unused]] auto playthrough : state) {
    script::Match match(game);
    view::Cameraman cameraman;
    while (match.world().tick() < played.last_tick()) {
      for (int tick = 0; tick < 2; ++tick) match.step(played.input_at(match.world().tick() + 1));
      scene.camera = cameraman.film(match.world(), stage, 1, 2 * world::tick_seconds);
      stage.arrange(scene, match.world(), 1);
      view::aim_shadows(scene);
      renderer.draw(scene, target, area);
      glFinish();
    }
  }
  state.counters["fps"] = {static_cast<double>(played.last_tick()) / 2, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK_CAPTURE(example_frames, isla, "examples/isla", "pruebas/partida.json")
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(example_frames, cripta, "examples/cripta", "pruebas/ganar.json")
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

void capture_command(benchmark::State& state) {
  test::Scratch folder;
  const Path model = folder.write("columna.glb", as_text(gltf::write(dancer(state.range(0) / 20)).bytes));
  bench::time_side_by_side(state, {.ours = bench::greengames({"captura", model, "--salida", folder / "columna.png"})});
}
BENCHMARK(capture_command)
    ->ArgName("triangles")
    ->Arg(500)
    ->Arg(20'000)
    ->Arg(200'000)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

/// Mixes one second of sound.
void mix_second(benchmark::State& state) {
  const media::Sound noise{.channels = 2, .samples = std::vector(2 * 44'100, 0.01F)};
  Diagnostics log;
  view::Mixer mixer({.files = {{"sonidos/a.wav", encode_wav(noise)}}, .sounds = {{"a", "sonidos/a.wav"}}}, log);
  std::vector<float> samples(view::Mixer::rate * view::Mixer::channels);
  for ([[maybe_unused]] auto second : state) {
    for (int voice = 0; voice < state.range(0); ++voice) mixer.play({.id = "a"});
    mixer.mix(samples);
  }
}
BENCHMARK(mix_second)->ArgName("voices")->Arg(1)->Arg(6)->Arg(60)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gg
