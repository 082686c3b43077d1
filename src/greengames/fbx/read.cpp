#include "greengames/fbx/read.hpp"

#include "greengames/fbx/internal/report.hpp"
#include "greengames/fbx/internal/scene/optics.hpp"
#include "greengames/fbx/internal/scene/user_properties.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fbx {
namespace {

Model read_rough(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const profile::Profile& profile = options.profile;
  const ObjectGraph document(bytes);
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
