// Reading, fitting and writing models, as library calls and as whole commands. gltfpack and gltf-transform are timed
// beside `importar` where they are on PATH.

#include <fmt/format.h>
#include <sys/resource.h>

#include <random>

#include "bench/support/calls.hpp"
#include "bench/support/side_by_side.hpp"
#include "greengames/fit/fit.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/normals.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::bench {
namespace {

/// A rough rock of `4 * rings * rings` triangles, with grainy colour and normal maps, as photogrammetry makes.
Model scan(int rings, int side) {
  Primitive rock = test::sphere_primitive(rings);
  for (vec3& p : rock.positions) {
    p *= 1 + 0.1F * std::sin(5 * p.x) * std::sin(7 * p.y) + 0.01F * std::sin(53 * p.z) * std::sin(61 * p.x) +
         0.001F * std::sin(499 * p.y);
  }
  make_normals(rock, 80);
  rock.material = 0;
  Model model = test::model_of(std::move(rock));
  std::minstd_rand random(1);
  model.materials.emplace_back();
  if (side == 0) return model;
  for (const TextureSlot slot : {TextureSlot::base_color, TextureSlot::normal}) {
    media::Bitmap map(side, side);
    for (std::size_t at = 0; at < map.rgba.size(); ++at) {
      const std::size_t x = at / 4 % side, y = at / 4 / side;
      const float wave = std::sin(static_cast<float>(x + y * (at % 4)) * 40 / static_cast<float>(side));
      map.rgba[at] =
          at % 4 == 3 || (slot == TextureSlot::normal && at % 4 == 2) ? 255 : 120 + 60 * wave + random() % 16;
    }
    model.materials[0].texture(slot).image = static_cast<int>(model.images.size());
    model.images.push_back({"map", media::encode_png(map)});
  }
  return model;
}

void read_glb(benchmark::State& state) {
  const Bytes glb = gltf::write(test::bending_tube(40, state.range())).bytes;
  Diagnostics log;
  repeat(state, [&] { return gltf::read(glb, {}, log); });
}

void write_glb(benchmark::State& state) {
  const Model model = test::bending_tube(40, state.range());
  repeat(state, [&] { return gltf::write(model); });
}

void fit_character(benchmark::State& state) {
  const Model model = test::bending_tube(40, state.range());
  repeat(state, [&] { return fit::fit(model, {}, ""); });
}

void fit_skeleton(benchmark::State& state) {
  const Model model = test::bending_tube(state.range(), 3);
  repeat(state, [&] { return fit::fit(model, {}, ""); });
}

void importar(benchmark::State& state, const Path& source, Command peer, const test::Scratch& scratch) {
  if (!std::filesystem::exists(source)) return state.SkipWithMessage("needs ../shared");
  const Path game = scratch / "game";
  time_side_by_side(
      state,
      {.ours = greengames({"importar", source, "--juego", game, "--id", "m", "--autor", "a", "--licencia", "propia"}),
       .peer = std::move(peer),
       .prepare = [&] { std::filesystem::remove_all(game); }});
  if (!state.skipped())
    state.counters["bytes"] = static_cast<double>(std::filesystem::file_size(game / "modelos/m.glb"));
}

void importar_knight(benchmark::State& state) {
  const test::Scratch scratch;
  const Path source = test::shared_path("peers/knight32.glb");
  importar(state, source, {"gltfpack", "-kn", "-i", source, "-o", scratch / "peer.glb"}, scratch);
}

void importar_helmet(benchmark::State& state) {
  const test::Scratch scratch;
  const Path source = test::shared_path("corpus/models/flight-helmet/FlightHelmet.gltf");
  importar(state, source,
           {"gltf-transform", "optimize", source, scratch / "peer.glb", "--compress", "quantize", "--texture-compress",
            "webp", "--texture-size", "1024", "--simplify-ratio", "0.211", "--simplify-error", "1"},
           scratch);
}

/// gltfpack copies the textures as they are, so it does less. With a side of 0 there are none.
void importar_scan(benchmark::State& state) {
  test::Scratch scratch;
  const int rings = state.range(0);
  const Path source = scratch.write("scan.glb", as_text(gltf::write(scan(rings, state.range(1))).bytes));
  const std::string ratio =
      std::to_string(static_cast<double>(profile::contract[profile::Limit::triangles]) / (4. * rings * rings));
  importar(state, source, {"gltfpack", "-si", ratio, "-i", source, "-o", scratch / "peer.glb"}, scratch);
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  state.counters["peak_mb_so_far"] = static_cast<double>(usage.ru_maxrss) / 1024;
}

/// Two million triangles with no map, at the least effort: smooth or rough, and as GLB or as an OBJ without normals.
void importar_dense(benchmark::State& state) {
  constexpr int rings = 708;
  Model model = scan(rings, 0);
  Primitive& rock = model.meshes[0].primitives[0];
  rock.uvs.clear();
  std::minstd_rand random(1);
  for (vec3& position : rock.positions) position *= 1 + static_cast<float>(state.range(0) * (random() % 100)) * 2e-5F;
  std::string obj;
  for (const vec3 p : rock.positions) obj += fmt::format("v {:.6f} {:.6f} {:.6f}\n", p.x, p.y, p.z);
  for (std::size_t i = 0; i < rock.indices.size(); i += 3)
    obj += fmt::format("f {} {} {}\n", rock.indices[i] + 1, rock.indices[i + 1] + 1, rock.indices[i + 2] + 1);
  test::Scratch scratch;
  const Path source = state.range(1) != 0 ? scratch.write("dense.obj", obj)
                                          : scratch.write("dense.glb", as_text(gltf::write(model).bytes));
  time_side_by_side(state,
                    {.ours = greengames({"importar", source, "--juego", scratch / "game", "--esfuerzo", "rapido"}),
                     .peer = {"gltfpack", "-si", "0.01", "-i", source, "-o", scratch / "peer.glb"},
                     .prepare = [&] { std::filesystem::remove_all(scratch / "game"); }});
}

void as_processes(benchmark::Benchmark* timed) { timed->UseManualTime()->Unit(benchmark::kMillisecond); }

BENCHMARK(read_glb)->ArgName("clips")->Arg(1)->Arg(3)->Arg(30)->Apply(as_calls);
BENCHMARK(write_glb)->ArgName("clips")->Arg(1)->Arg(3)->Arg(30)->Apply(as_calls);
BENCHMARK(fit_character)->ArgName("clips")->Arg(1)->Arg(3)->Arg(30)->Apply(as_calls);
BENCHMARK(fit_skeleton)->ArgName("bones")->Arg(10)->Arg(100)->Arg(1000)->Apply(as_calls);
BENCHMARK(importar_knight)->Iterations(51)->Apply(as_processes);
BENCHMARK(importar_helmet)->Iterations(5)->Apply(as_processes);
BENCHMARK(importar_dense)
    ->ArgNames({"rough", "obj"})
    ->ArgsProduct({{0, 1}, {0, 1}})
    ->Iterations(5)
    ->Apply(as_processes);
BENCHMARK(importar_scan)
    ->ArgNames({"rings", "side"})
    ->Args({224, 1296})
    ->Args({708, 0})
    ->Args({708, 4096})
    ->Iterations(3)
    ->Apply(as_processes);

}  // namespace
}  // namespace gg::bench
