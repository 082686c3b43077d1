#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/fo3d_bake/internal/check/project.hpp"
#include "greengames/text/suggest.hpp"

namespace gg::fo3d_bake {
namespace {

using fo3d::Word;

void check_clip(const Scope& scope, const Model& file, fo3d::AnimationKey key, const fo3d::Animation& animation) {
  const fo3d::Description& description = scope.unit.description();
  const Word& name = animation.clip;
  const Clip* clip = fo3d::clip_named(file, name.text);
  if (clip == nullptr) {
    const std::vector<std::string> names(std::from_range, file.clips | std::views::transform(&Clip::name));
    scope.report.about(name.text).error(
        Code::no_such_described_clip, name.origin,
        fmt::format("{} has no clip \"{}\"", description.file_of(animation), name.text),
        suggestion(name.text, names,
                   names.empty() ? "export it with its animations" : "its clips are " + listed(names)));
    return;
  }
  const double duration = fo3d::duration_ms(*clip, description.speed_of(key));
  if (duration > 0 && duration <= std::numeric_limits<int>::max()) return;
  scope.report.error(Code::bad_duration, name.origin,
                     fmt::format("the clip \"{}\", of {} s at speed {}, would last {} ms", clip->name, clip->seconds,
                                 description.speed_of(key), duration),
                     "give the clip at least two keys, and an AnimSpeed that makes it last from 1 ms to 24 days");
}

void check_external_file(const Scope& scope, const Word& name, const Model& file, fo3d::Skeleton* skeleton) {
  const auto drawn = std::ranges::find_if(file.nodes, [](const Node& node) { return node.mesh != none; });
  if (drawn != file.nodes.end() && !scope.unit.parsed->geometry_exceptions.contains(name.text)) {
    // Its clips play all the same.
    scope.report.blaming({Blame::Kind::nothing})
        .error(Code::geometry_in_clip_file, name.origin,
               fmt::format("the clip file {} holds geometry, such as the mesh \"{}\"", name.text,
                           fo3d::mesh_name(file, static_cast<int>(drawn - file.nodes.begin()))),
               "export it without meshes; until then, add AllowAnimationGeometry and its path");
  }
  if (skeleton == nullptr) return;
  std::vector<fo3d::ParentConflict> conflicts;
  skeleton->join(file, conflicts);
  const auto parent = [](const std::string& joint) {
    return joint.empty() ? "no parent" : "the parent \"" + joint + '"';
  };
  for (const fo3d::ParentConflict& conflict : conflicts) {
    scope.report.error(Code::bone_reparented, name.origin,
                       fmt::format("the joint \"{}\" has {} in {}, but {} in the model", conflict.joint,
                                   parent(conflict.in_clip_file), name.text, parent(conflict.in_model)),
                       "export the clip from the model's own skeleton");
  }
}

}  // namespace

void check_animations(Scope& scope, fo3d::Skeleton* skeleton) {
  const fo3d::Description& description = scope.unit.description();
  std::map<std::string, const Model*> external;
  std::map<std::string_view, std::vector<fo3d::AnimationKey>> keys_by_file;
  for (const auto& [key, animation] : description.animations)
    keys_by_file[description.file_of(animation)].push_back(key);
  for (const auto& [key, animation] : description.animations) {
    if (scope.report.is_full()) return;
    const std::string& name = description.file_of(animation);
    if (name != description.model.text && !external.contains(name)) {
      scope.report.blame = {.kind = Blame::Kind::animations, .animations = keys_by_file[name]};
      const Model* file = external[name] = scope.require_model(animation.file, "clip file");
      if (file != nullptr) {
        check_external_file(scope, animation.file, *file, skeleton);
        scope.unit.models.insert(name);
      }
    }
    scope.report.blame = {.kind = Blame::Kind::animations, .animations = {key}};
    if (const Model* file = scope.peek_model(name)) check_clip(scope, *file, key, animation);
  }

  scope.report.blame = {Blame::Kind::nothing};
  for (const auto& [name, origin] : scope.unit.parsed->geometry_exceptions) {
    const auto selected = external.find(name);
    if (selected == external.end()) {
      const std::vector<std::string> names(std::from_range, external | std::views::keys);
      scope.report.error(Code::stale_geometry_waiver, origin,
                         fmt::format("no Anim selects \"{}\" as an external clip file", name),
                         suggestion(name, names, "remove this AllowAnimationGeometry"));
    } else if (selected->second != nullptr && selected->second->meshes.empty()) {
      scope.report.error(Code::stale_geometry_waiver, origin,
                         fmt::format("the exception is stale: {} holds no geometry", name),
                         "remove this AllowAnimationGeometry");
    }
  }
}

}  // namespace gg::fo3d_bake
