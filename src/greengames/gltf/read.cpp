#include "greengames/gltf/read.hpp"

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/settle.hpp"

namespace gg::gltf {
namespace {

bool has_extras(const GltfFile& document) {
  const auto has = [](Json item) { return item["extras"].exists(); };
  bool found = has(document.root) || has(document.root["asset"]);
  for (const Json scene : document.root["scenes"].items()) found |= has(scene);
  for (const auto* list : {&document.nodes, &document.meshes, &document.materials, &document.animations,
                           &document.skins, &document.images}) {
    found |= std::ranges::any_of(*list, has);
  }
  return found;
}

void note_what_is_left_out(const GltfFile& document, Diagnostics& log) {
  std::size_t morphing = 0, not_triangles = 0, over_four_weights = 0, with_tangents = 0;
  for (const Json mesh : document.meshes) {
    for (const Json primitive : mesh["primitives"].items()) {
      morphing += primitive["targets"].size() > 0 ? 1 : 0;
      not_triangles += has_triangles(primitive) ? 0 : 1;
      over_four_weights += primitive["attributes"]["JOINTS_1"].exists() ? 1 : 0;
      with_tangents += primitive["attributes"]["TANGENT"].exists() ? 1 : 0;
    }
  }
  const auto note = [&](const std::string& before, std::size_t count, const char* noun, const char* after) {
    if (count > 0) log.note(before + counted(count, noun) + after);
  };
  note("baked the morph targets of ", morphing, "primitive", " at their default weights");
  note("dropped ", not_triangles, "primitive", " of points or lines");
  note("kept the four strongest weights of each vertex in ", over_four_weights, "primitive", "");
  note("dropped the tangents of ", with_tangents, "primitive", ", which renderers derive");
  note("dropped ", document.root["cameras"].size(), "camera", "");
  note("dropped ", document.root["extensions"]["KHR_lights_punctual"]["lights"].size(), "light", "");
  if (has_extras(document)) log.note("dropped extras");

  std::vector<std::string> ignored;
  for (const Json extension : document.root["extensionsUsed"].items()) {
    if (!is_understood(text_of(extension))) ignored.push_back(text_of(extension));
  }
  if (!ignored.empty()) log.note("dropped the extensions " + listed(ignored));
}

}  // namespace

Model read(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const GltfFile document(bytes, options, host);
  Model model;
  const std::vector<std::vector<UvSource>> uv_sources = read_materials(document, model, log);
  const DrawnScene scene = read_scene(document, model, log);

  const std::size_t meshes = scene.meshes.size();
  model.meshes.resize(meshes);
  std::vector<std::optional<Clip>> clips(document.animations.size());
  host.for_each(meshes + clips.size(), [&](std::size_t i) {
    if (i < meshes) {
      model.meshes[i] = read_mesh(document, scene.meshes[i], uv_sources);
    } else {
      clips[i - meshes] = read_clip(document, document.animations[i - meshes], scene.node_of);
    }
  });

  note_what_is_left_out(document, log);
  std::vector<std::string> motionless;
  for (std::size_t i = 0; i < clips.size(); ++i) {
    if (clips[i]) {
      model.clips.push_back(std::move(*clips[i]));
    } else {
      motionless.push_back('"' + text_of(document.animations[i]["name"]) + '"');
    }
  }
  if (!motionless.empty())
    log.note("dropped clips that animate only morph weights or materials: " + listed(motionless));
  settle(model, options.file, log, host);
  return model;
}

}  // namespace gg::gltf
