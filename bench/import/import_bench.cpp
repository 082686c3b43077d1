// Reading sources, converting images and sounds, and importing, as library calls and as whole commands. gltfpack is
// timed beside `importar` where it is on PATH.

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "bench/support/calls.hpp"
#include "bench/support/side_by_side.hpp"
#include "greengames/import/batch.hpp"
#include "greengames/media/audio/sound.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"
#include "support/models.hpp"

namespace gg::bench {
namespace {

constexpr int process_runs = 9;

/// Smooth with a little grain, as a painted texture is.
media::Bitmap picture(int side) {
  media::Bitmap bitmap(side, side);
  std::minstd_rand random(1);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      for (int channel = 0; channel < 3; ++channel)
        bitmap.at(x, y)[channel] = 120 + 100 * std::sin((x + y * channel) * 0.02) + random() % 6;
      bitmap.at(x, y)[3] = 255;
    }
  }
  return bitmap;
}

Bytes tone(int seconds) {
  media::Sound sound{2, 44'100, std::vector<float>(2 * 44'100 * seconds)};
  for (std::size_t i = 0; i < sound.samples.size(); ++i) sound.samples[i] = 0.5 * std::sin(i * 0.03);
  return media::encode_wav(sound);
}

std::string sphere_obj(int rings) {
  const Primitive sphere = test::sphere_primitive(rings);
  std::string text;
  for (const vec3 point : sphere.positions) text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", point.x, point.y, point.z);
  for (std::size_t i = 0; i < sphere.indices.size(); i += 3) {
    text += fmt::format("f {} {} {}\n", sphere.indices[i] + 1, sphere.indices[i + 1] + 1, sphere.indices[i + 2] + 1);
  }
  return text;
}

Bytes character(int clips) { return gltf::write(test::bending_tube(20, clips)).bytes; }

void decode_png(benchmark::State& state) {
  const Bytes file = media::encode_png(picture(state.range()));
  repeat(state, [&] { return media::decode_image(file, "a"); });
}

void halve_image(benchmark::State& state) {
  const media::Bitmap bitmap = picture(state.range());
  repeat(state, [&] { return media::resize(bitmap, bitmap.width / 2, bitmap.height / 2, media::ImageRole::color); });
}

void encode_webp(benchmark::State& state) {
  const media::Bitmap bitmap = picture(state.range());
  repeat(state, [&] { return media::encode_webp(bitmap, {}); });
}

void hull(benchmark::State& state) {
  const std::vector<vec3> points = test::sphere_primitive(state.range()).positions;
  repeat(state, [&] { return hull_points(points, limits::hull_points); });
}

void read_obj(benchmark::State& state) {
  test::Scratch scratch;
  const Path file = scratch.write("a.obj", sphere_obj(state.range()));
  Diagnostics log;
  repeat(state, [&] { return sources::read_model(file, {}, log); });
}

void convert_character(benchmark::State& state) {
  test::Scratch scratch;
  const Path file = scratch.write("a.glb", as_text(character(state.range())));
  Diagnostics log;
  repeat(state, [&] { return import::convert(file, scratch / "game", {.placement = {.height = 1.8F}}, log); });
}

/// Imports into a new game, `copies` files at a time.
void importar(benchmark::State& state, const char* extension, std::string_view content, bool has_peer, int copies = 1) {
  test::Scratch scratch;
  Path file;
  for (int i = 0; i < copies; ++i) file = scratch.write(fmt::format("kit/{}{}", i, extension), content);
  Contest contest{.ours = greengames({"importar", scratch / "kit", "--juego", scratch / "game", "--autor", "a",
                                      "--licencia", "propia"}),
                  .prepare = [&] { std::filesystem::remove_all(scratch / "game"); }};
  if (has_peer) contest.peer = {"gltfpack", "-kn", "-i", file, "-o", scratch / "packed.glb"};
  time_side_by_side(state, contest);
}

void importar_glb(benchmark::State& state) { importar(state, ".glb", as_text(character(state.range())), true); }
void importar_obj(benchmark::State& state) { importar(state, ".obj", sphere_obj(state.range()), true); }
void importar_png(benchmark::State& state) {
  importar(state, ".png", as_text(media::encode_png(picture(state.range()))), false);
}
void importar_wav(benchmark::State& state) { importar(state, ".wav", as_text(tone(state.range())), false); }
void importar_folder(benchmark::State& state) { importar(state, ".glb", as_text(character(5)), false, state.range()); }

/// Sixty props and characters that need no reduction, as GLB and OBJ, against gltfpack on each in turn.
void importar_mixed(benchmark::State& state) {
  test::Scratch scratch;
  for (int i = 0; i < 20; ++i) {
    Model prop = test::model_of(test::sphere_primitive(5 + 2 * i));
    prop.images.push_back({"paint", media::encode_png(picture(64 << i % 3))});
    prop.materials.resize(1);
    prop.materials[0].texture(TextureSlot::base_color).image = prop.meshes[0].primitives[0].material = 0;
    scratch.write(fmt::format("kit/prop-{}.glb", i), as_text(gltf::write(prop).bytes));
    scratch.write(fmt::format("kit/character-{}.glb", i), as_text(character(1 + i)));
    scratch.write(fmt::format("kit/rock-{}.obj", i), sphere_obj(6 + 3 * i));
  }
  time_side_by_side(state, {.ours = greengames({"importar", scratch / "kit", "--juego", scratch / "game"}),
                            .peer = {"sh", "-ec", R"(for f in "$0"/kit/*; do gltfpack -i "$f" -o "$0/peer.glb"; done)",
                                     scratch.path()},
                            .peer_check = {"gltfpack", "-v"},
                            .prepare = [&] { std::filesystem::remove_all(scratch / "game"); }});
}

/// A character with so many clips, for the web, against gltfpack's compression.
void convertir_web(benchmark::State& state) {
  test::Scratch scratch;
  const Path file = scratch.write("a.glb", as_text(character(state.range())));
  time_side_by_side(state, {.ours = greengames({"convertir", file, "-o", scratch / "out/a.glb", "--perfil", "web"}),
                            .peer = {"gltfpack", "-cc", "-kn", "-km", "-i", file, "-o", scratch / "packed.glb"},
                            .prepare = [&] { std::filesystem::remove_all(scratch / "out"); }});
}

/// So many sources of about 1 MB each, none of which has changed.
void reimportar_unchanged(benchmark::State& state) {
  test::Scratch scratch;
  const std::string source = sphere_obj(90);
  for (int i = 0; i < state.range(); ++i) scratch.write(fmt::format("kit/{}.obj", i), source);
  if (test::greengames({"importar", scratch / "kit", "--juego", scratch / "game", "--triangulos", "2000"}).status !=
      0) {
    return state.SkipWithError("the import failed");
  }
  time_side_by_side(state, {.ours = greengames({"reimportar", scratch / "game"})});
}

void as_processes(benchmark::Benchmark* timed) {
  timed->UseManualTime()->Iterations(process_runs)->Unit(benchmark::kMillisecond);
}

BENCHMARK(decode_png)->ArgName("side")->Arg(128)->Arg(1024)->Arg(3240)->Apply(as_calls);
BENCHMARK(halve_image)->ArgName("side")->Arg(128)->Arg(1024)->Arg(3240)->Apply(as_calls);
BENCHMARK(encode_webp)->ArgName("side")->Arg(128)->Arg(1024)->Arg(3240)->Apply(as_calls);
BENCHMARK(hull)->ArgName("rings")->Arg(7)->Arg(22)->Arg(70)->Apply(as_calls);
BENCHMARK(read_obj)->ArgName("rings")->Arg(7)->Arg(70)->Arg(221)->Apply(as_calls);
BENCHMARK(convert_character)->ArgName("clips")->Arg(1)->Arg(3)->Arg(30)->Apply(as_calls);
BENCHMARK(importar_glb)->ArgName("clips")->Arg(1)->Arg(3)->Arg(30)->Apply(as_processes);
BENCHMARK(importar_obj)->ArgName("rings")->Arg(7)->Arg(22)->Arg(70)->Apply(as_processes);
BENCHMARK(importar_png)->ArgName("side")->Arg(128)->Arg(1024)->Arg(3240)->Apply(as_processes);
BENCHMARK(importar_wav)->ArgName("seconds")->Arg(1)->Arg(6)->Arg(60)->Apply(as_processes);
BENCHMARK(importar_folder)->ArgName("files")->Arg(2)->Arg(6)->Arg(60)->Apply(as_processes);
BENCHMARK(importar_mixed)->Apply(as_processes);
BENCHMARK(convertir_web)->ArgName("clips")->Arg(1)->Arg(30)->Arg(300)->Apply(as_processes);
BENCHMARK(reimportar_unchanged)->ArgName("assets")->Arg(2)->Arg(6)->Arg(60)->Apply(as_processes);

}  // namespace
}  // namespace gg::bench
