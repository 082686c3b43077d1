#include "greengames/fbx/read.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/motion/motion.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/settle.hpp"

namespace gg::fbx {
namespace {

bool is_animated(const ObjectGraph& document, int object, std::string_view property) {
  return std::ranges::any_of(document.links(object), [&](const Link& link) {
    if (link.property != property || document.kind(link.source) != Kind::curve_node) return false;
    const int curve = document.source(link.source, Kind::curve);
    return curve != none && Curve(document, curve, 0).varies();
  });
}

/// Tells of motion that only node transforms could have carried.
void report_lost_motion(const ObjectGraph& document, const NodeTree& scene, const Model& model, const std::string& file,
                        Diagnostics& log) {
  std::vector<std::string> shapes, blinking;
  for (const int deformer : document.all(Kind::deformer)) {
    if (is_animated(document, deformer, "DeformPercent")) shapes.push_back(document.name(deformer));
  }
  for (std::size_t node = 0; node < scene.nodes().size(); ++node) {
    const int object = scene.nodes()[node].object;
    if (document.subclass(object) == "Mesh" && is_animated(document, object, "Visibility")) {
      blinking.push_back(model.nodes[node].name);
    }
  }
  if (!shapes.empty()) log.note("blend shapes keep their saved weights in every clip: " + printable(listed(shapes)));
  if (!blinking.empty()) log.note("meshes keep their saved visibility in every clip: " + printable(listed(blinking)));

  std::vector<std::string> constraints;
  for (const int constraint : document.all(Kind::constraint)) {
    const std::string_view type = document.subclass(constraint);
    if (!type.contains("Character") && document.properties(constraint).flag("Active", true)) {
      constraints.push_back(document.name(constraint));
    }
  }
  if (constraints.empty()) return;
  log.warning(Code::fbx_constraints_ignored, {file}, "constraints are not evaluated: " + printable(listed(constraints)),
              "if a clip depends on them, export it again with the animation baked");
}

Model read_rough(ByteView bytes, const ReadOptions& options, Diagnostics& log, const Host& host) {
  const ObjectGraph document(bytes);
  const NodeTree scene(document, options.own_space);
  Model model;
  for (const SceneNode& node : scene.nodes()) model.nodes.push_back({document.name(node.object), node.parent});
  if (options.meshes) add_meshes(document, scene, options, model, log, host);
  add_motion(document, scene, options.clips, model, host);
  if (options.clips) report_lost_motion(document, scene, model, options.file, log);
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
