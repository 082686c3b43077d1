#include <CLI/CLI.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <map>
#include <numeric>

#include "greengames/anim/simd.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/files.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "greengames/text/json_writer.hpp"
#include "workload.hpp"

namespace gg::bench {
namespace {

constexpr int warm_up_frames = 30;
constexpr std::uint64_t most_palette_bytes = std::uint64_t{4} << 30;

struct Settings {
  std::string file;
  int instances = 300;
  int frames = 600;
  std::string mode = "play";
  unsigned threads = 1;
  std::string simd{anim::InstructionSet().name()};
};

/// The first skin's joints, or else every node, in depth-first order and bound at the rest pose.
Skin rest_skin(const Model& model) {
  const std::vector<mat4> rest = world_pose(model);
  Skin skin;
  for (const int node : Tree(model.nodes).depth_first()) {
    if (!model.skins.empty() && !std::ranges::contains(model.skins[0].joints, node)) continue;
    skin.joints.push_back(node);
    skin.inverse_binds.push_back(glm::inverse(rest[node]));
  }
  return skin;
}

double add_elements(double sum, const anim::Affine& matrix) {
  for (const vec4 row : matrix.rows) sum += double{row.x} + row.y + row.z + row.w;
  return sum;
}

/// One thread is timed by its CPU time, and several by the wall clock.
double nanoseconds(const Settings& settings) {
  timespec now{};
  clock_gettime(settings.threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

std::string measure(const Settings& settings, anim::InstructionSet set) {
  Diagnostics log;
  Model model = gltf::read(read_file(settings.file), {.file = settings.file, .images = false}, log);
  std::erase_if(model.clips, [](const Clip& clip) { return clip.seconds == 0; });
  std::ranges::stable_sort(model.clips, {}, &Clip::name);
  if (model.clips.empty())
    throw Refusal(Code::unfit_for_crowd, {settings.file}, "no clip has a length", "choose an animated model");

  const anim::Rig rig(model, set);
  const anim::Binding binding(rest_skin(model));
  const std::size_t joints = binding.size();
  if (std::uint64_t{joints} * settings.instances * sizeof(anim::Affine) > most_palette_bytes) {
    throw Refusal(Code::unfit_for_crowd, {settings.file}, "the palettes would take over 4 GiB",
                  "ask for fewer instances");
  }
  const std::vector<anim::Animation> animations = anim::make_animations(rig, model);
  const Mode mode = settings.mode == "blend" ? Mode::blend : settings.mode == "seek" ? Mode::seek : Mode::play;
  Workload workload(animations, mode, settings.instances);
  ThreadPool pool(settings.threads);
  anim::Crowd crowd(rig, binding, &pool);
  std::vector<anim::Affine> palettes(settings.instances * joints);

  for (int frame = 0; frame < warm_up_frames; ++frame) crowd.animate(workload.at(frame), palettes);
  double checksum = 0;
  const double start = nanoseconds(settings);
  for (int frame = warm_up_frames; frame < warm_up_frames + settings.frames; ++frame) {
    crowd.animate(workload.at(frame), palettes);
    checksum = add_elements(checksum, palettes[frame % settings.instances * joints + frame % joints]);
  }
  const double each = (nanoseconds(settings) - start) / settings.frames / settings.instances;
  checksum = std::accumulate(palettes.begin(), palettes.end(), checksum, add_elements);

  std::size_t clip_bytes = 0;
  for (const anim::Animation& animation : animations) clip_bytes += animation.bytes();
  const auto rounded = [](double number, double scale) { return std::round(number * scale) / scale; };
  JsonWriter json;
  json.begin_object().field("runtime", "greengames").field("mode", settings.mode);
  json.field("instances", settings.instances).field("frames", settings.frames);
  json.field("joints", joints).field("clips", animations.size());
  json.field("ns_per_instance_frame", rounded(each, 10)).field("ns_per_joint", rounded(each / joints, 100));
  json.field("clip_bytes", clip_bytes).field("checksum", rounded(checksum, 1000));
  return json.field("simd", settings.simd).field("threads", settings.threads).end_object().text();
}

int run(int argc, char** argv) {
  Settings settings;
  CLI::App app("Times a crowd of one model, and prints one line of JSON.", "gg_crowd");
  app.option_defaults()->always_capture_default();
  app.add_option("FILE", settings.file, "An animated .glb model")->required();
  app.add_option("--instances", settings.instances)->check(CLI::Range(1, 10'000'000));
  app.add_option("--frames", settings.frames)->check(CLI::Range(1, 100'000'000));
  app.add_option("--mode", settings.mode)->check(CLI::IsMember({"play", "blend", "seek"}));
  app.add_option("--threads", settings.threads)->check(CLI::Range(1, 1024));
  std::map<std::string, anim::InstructionSet> sets;
  for (const anim::InstructionSet set : anim::InstructionSet::available()) sets.emplace(set.name(), set);
  app.add_option("--simd", settings.simd, "The instruction set")->check(CLI::IsMember(sets));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  std::puts(measure(settings, sets.at(settings.simd)).c_str());
  return 0;
}

}  // namespace
}  // namespace gg::bench

int main(int argc, char** argv) {
  try {
    return gg::bench::run(argc, argv);
  } catch (const gg::Refusal& refusal) {
    std::fputs(describe(refusal.diagnostic).c_str(), stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gg_crowd: %s\n", error.what());
  }
  return 1;
}
