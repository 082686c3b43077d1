#include <benchmark/benchmark.h>

#include "bench/crowd/workload.hpp"
#include "bench/support/side_by_side.hpp"
#include "greengames/anim/extent.hpp"
#include "greengames/anim/player.hpp"
#include "greengames/gltf/write.hpp"
#include "greengames/platform/files.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "support/environment.hpp"
#include "support/host.hpp"
#include "support/models.hpp"

namespace gg::bench {
namespace {

/// A skinned chain of joints, which is the slowest shape to compose, with eight clips of a second.
struct Character {
  explicit Character(std::int64_t joints) : model(test::bending_tube(static_cast<int>(joints), 8)) {}

  Model model;
  anim::Rig rig{model};
  anim::Binding binding{model.skins[0]};
  std::vector<anim::Animation> clips = anim::make_animations(rig, model);
};

void joint_counts(benchmark::Benchmark* sizes) { sizes->ArgName("joints")->Arg(4)->Arg(40)->Arg(400); }

void pack_clips(benchmark::State& state) {
  const Character character(state.range(0));
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(
        anim::make_animations(character.rig, character.model, anim::default_tolerance, test::host()));
  }
}
BENCHMARK(pack_clips)->Apply(joint_counts)->UseRealTime()->Unit(benchmark::kMillisecond);

void clip_bounds(benchmark::State& state) {
  const Character character(state.range(0));
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(anim::clip_bounds(character.model, test::host()));
}
BENCHMARK(clip_bounds)->Apply(joint_counts)->UseRealTime()->Unit(benchmark::kMillisecond);

void horizontal_travel(benchmark::State& state) {
  const Character character(state.range(0));
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(anim::horizontal_travel(character.model, character.model.clips[0]));
  }
}
BENCHMARK(horizontal_travel)->Apply(joint_counts)->Unit(benchmark::kMicrosecond);

/// One frame of a player in the middle of a fade, up to its palette.
void player_frame(benchmark::State& state) {
  const Character character(state.range(0));
  anim::Player player(character.rig);
  player.play(&character.clips[0]);
  player.play(&character.clips[1], {}, 1e9F);
  anim::Pose pose(character.rig);
  std::vector<anim::Affine> world(character.rig.size()), palette(character.binding.size());
  for ([[maybe_unused]] auto _ : state) {
    player.advance(1 / 60.0);
    player.evaluate(pose);
    anim::to_world(character.rig, pose, world);
    anim::to_palette(character.binding, world, palette);
    benchmark::DoNotOptimize(palette.data());
  }
}
BENCHMARK(player_frame)->Apply(joint_counts);

void crowd_frame(benchmark::State& state, Mode mode) {
  const Character character(40);
  const int count = static_cast<int>(state.range(0));
  ThreadPool pool(state.range(1));
  Workload workload(character.clips, mode, count);
  anim::Crowd crowd(character.rig, character.binding, &pool);
  std::vector<anim::Affine> palettes(count * character.binding.size());
  int frame = 0;
  for ([[maybe_unused]] auto _ : state) crowd.animate(workload.at(frame++), palettes);
  state.SetItemsProcessed(state.iterations() * count);
}

void crowd_sizes(benchmark::Benchmark* sizes) {
  sizes->ArgNames({"instances", "threads"})->UseRealTime();
  sizes->Args({1, 1})->Args({300, 1})->Args({5000, 1})->Args({5000, 2});
}
BENCHMARK_CAPTURE(crowd_frame, play, Mode::play)->Apply(crowd_sizes);
BENCHMARK_CAPTURE(crowd_frame, blend, Mode::blend)->Apply(crowd_sizes);
BENCHMARK_CAPTURE(crowd_frame, seek, Mode::seek)->Apply(crowd_sizes);

void skin_vertices(benchmark::State& state) {
  const Character character(state.range(0));
  const anim::SkinnedMesh mesh(character.model.meshes[0].primitives[0]);
  const std::vector<anim::Affine> palette(character.binding.size());
  std::vector<vec3> positions(mesh.size()), normals(mesh.size());
  for ([[maybe_unused]] auto _ : state) anim::skin_vertices(mesh, palette, positions, normals);
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(mesh.size()));
}
BENCHMARK(skin_vertices)->Apply(joint_counts);

void pose_command(benchmark::State& state) {
  const test::Scratch scratch;
  const Path file = scratch / "tube.glb";
  write_file(file, gltf::write(Character(state.range(0)).model).bytes);
  time_side_by_side(state, {.ours = greengames({"pose", file, "--clip", "clip-0", "--tiempo", "0.4", "--json"})});
}
BENCHMARK(pose_command)->Apply(joint_counts)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gg::bench
