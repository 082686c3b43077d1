#include "greengames/fbx/internal/report.hpp"

#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/motion/curve.hpp"

namespace gg::fbx {
namespace {

/// Adds the names of the objects of a kind that have a property whose keys change.
void list_animated(const ObjectGraph& document, Kind kind, std::vector<std::string>& names) {
  const auto varies = [&](int curve) { return Curve(document, curve, 0).varies(); };
  const auto is_animated = [&](const Link& link) {
    return document.kind(link.source) == Kind::curve_node &&
           std::ranges::any_of(document.sources(link.source, Kind::curve), varies);
  };
  for (const int object : document.all(kind)) {
    if (std::ranges::none_of(document.links(object), is_animated)) continue;
    std::string name = document.name(object);
    names.push_back(name.empty() ? std::string(document.subclass(object)) : std::move(name));
  }
}

void report_not_carried(const ObjectGraph& document, const std::string& file, Diagnostics& log) {
  std::vector<std::string> names;
  for (const Kind kind : {Kind::material, Kind::texture, Kind::attribute}) list_animated(document, kind, names);
  if (!names.empty()) {
    log.warning(
        Code::not_carried, {file},
        "materials, textures, lights and lenses keep their saved values in every clip: " + printable(listed(names)),
        "animate them in the engine");
  }
  if (std::ranges::contains(document.all(Kind::deformer), "VertexCacheDeformer",
                            [&](int deformer) { return document.subclass(deformer); })) {
    log.warning(Code::not_carried, {file}, "its vertex caches are not played",
                "bake that motion to bones or blend shapes, and export again");
  }
}

}  // namespace

void note_names(Diagnostics& log, const std::string& what, std::span<const std::string> names) {
  if (!names.empty()) log.note(what + ": " + printable(listed(names)));
}

void report_lost_motion(const ObjectGraph& document, const ReadOptions& options, Diagnostics& log) {
  std::vector<std::string> shapes, constraints;
  if (options.profile[profile::Limit::morphs] == 0) list_animated(document, Kind::deformer, shapes);
  note_names(log, "blend shapes keep their saved weights in every clip", shapes);
  if (options.profile.whole) report_not_carried(document, options.file, log);

  for (const int constraint : document.all(Kind::constraint)) {
    const std::string_view type = document.subclass(constraint);
    if (!type.contains("Character") && document.properties(constraint).flag("Active", true)) {
      constraints.push_back(document.name(constraint));
    }
  }
  if (constraints.empty()) return;
  log.warning(Code::fbx_constraints_ignored, {options.file},
              "constraints are not evaluated: " + printable(listed(constraints)),
              "if a clip depends on them, export it again with the animation baked");
}

}  // namespace gg::fbx
