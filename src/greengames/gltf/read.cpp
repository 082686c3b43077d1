#include "greengames/gltf/read.hpp"

#include "greengames/core/text.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/settle.hpp"

namespace gg::gltf {
namespace {

Notices read_notices(const GltfFile& document) {
  const Json asset = document.root["asset"], scene = default_scene(document);
  return {text_of(asset["copyright"]), text_of(scene["name"]), document.extras_of(document.root),
          document.extras_of(asset), document.extras_of(scene)};
}

/// A whole model keeps even a clip that is left with nothing to do, since a game may ask for it by name.
void take_clips(const GltfFile& document, std::span<ReadClip> clips, Model& model, Losses& losses, Diagnostics& log) {
  std::vector<std::string> motionless;
  std::size_t lost_channels = 0;
  for (ReadClip& read : clips) {
    if (read.has_effect || (document.is_whole() && !model.nodes.empty())) {
      lost_channels += read.lost_channels;
      model.clips.push_back(std::move(read.clip));
    } else {
      motionless.push_back('"' + read.clip.name + '"');
    }
  }
  if (lost_channels > 0)
    losses.push_back(counted(lost_channels, "animation channel") + " on materials, cameras or lights");
  if (!motionless.empty())
    log.note("dropped clips that animate only morph weights or materials: " + listed(motionless));
}

}  // namespace

namespace {

Model read_model(const GltfFile& document, Diagnostics& log) {
  const ReadOptions& options = document.options;
  const Host& host = document.host;
  Model model;
  if (document.is_whole()) model.notices = read_notices(document);
  const Surfaces surfaces = read_materials(document, model, log);
  const DrawnScene scene = read_scene(document, model);
  read_avatar(document, scene, model, log);

  const std::size_t meshes = scene.meshes.size();
  model.meshes.resize(meshes);
  std::vector<ReadClip> clips(document.animations.size());
  host.for_each(meshes + clips.size(), [&](std::size_t i) {
    if (i < meshes) {
      model.meshes[i] = read_mesh(document, scene.meshes[i], surfaces);
    } else {
      clips[i - meshes] = read_clip(document, document.animations[i - meshes], scene);
    }
  });

  Losses losses;
  apply_visibility(document, scene, model, clips, losses);
  take_clips(document, clips, model, losses, log);
  if (options.centre_far) remove_far_offset(document, scene, model);
  report_left_out(document, scene, std::move(losses), log);
  settle(model, options.file, log, host);
  face_forward(document, model, log);
  return model;
}

}  // namespace

Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  GltfFile document(bytes, options, host);
  document.draco_decoder = decode_draco;
  return read_model(document, log);
}

Model read_without_draco(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  return read_model(GltfFile(bytes, options, host), log);
}

}  // namespace gg::gltf
