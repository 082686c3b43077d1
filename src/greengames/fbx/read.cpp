#include "greengames/fbx/read.hpp"

#include "greengames/fbx/internal/report.hpp"
#include "greengames/fbx/internal/scene/optics.hpp"
#include "greengames/fbx/internal/scene/user_properties.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fbx {
namespace {

/// Zero where it is not stated.
float frame_rate_of(const Properties& settings) {
  constexpr double ntsc = 1 / 1.001;
  const double custom = settings.number("CustomFrameRate", 0);
  const auto by_mode = std::to_array<double>(
      {0, 120, 100, 60, 50, 48, 30, 30, 30 * ntsc, 30 * ntsc, 25, 24, 0, 24 * ntsc, custom, 96, 72, 60 * ntsc});
  const std::int64_t mode = settings.integer("TimeMode", 0);
  const double rate = mode >= 0 && mode < std::ssize(by_mode) ? by_mode[mode] : 0;
  return rate >= 1 && rate <= 1000 ? static_cast<float>(rate) : 0;
}

Model read_rough(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const profile::Profile& profile = options.profile;
  const ObjectGraph document(bytes);
  if (options.on_frame_rate) options.on_frame_rate(frame_rate_of(document.settings()));
  NodeTree scene(document, options.own_space, profile.whole);
  const std::vector<Take> takes =
      read_takes(document, scene,
                 {.visibility = options.meshes, .blend_shapes = options.meshes && profile[profile::Limit::morphs] > 0});
  const Visibility visibility(document, scene, takes);

  Model model;
  for (const SceneNode& node : scene.nodes()) {
    model.nodes.push_back({document.name(node.object), node.parent});
    if (profile.whole) model.nodes.back().extras = user_properties(document.record(node.object));
  }
  if (options.meshes) add_meshes(document, scene, visibility, options, model, log, host);
  add_motion(document, scene, takes, options.clips, model, host);
  const std::vector<int> holders = visibility.add_keys(options.clips, model);
  if (options.clips) add_morph_tracks(document, scene, takes, holders, model, host);
  if (options.meshes && profile.whole) add_optics(document, scene, profile.allows(profile::Extension::lights), model);
  if (options.clips) report_lost_motion(document, options, log);
  return model;
}

}  // namespace

bool is_fbx(ByteView bytes) { return starts_as_binary(bytes) || starts_as_ascii(bytes); }

Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  host.check_cancelled();
  try {
    Model model = read_rough(bytes, options, log, host);
    settle(model, options.file, log, host);
    return model;
  } catch (Refusal& refusal) {
    refusal.diagnostic.place.file = options.file;
    throw;
  }
}

}  // namespace gg::fbx
