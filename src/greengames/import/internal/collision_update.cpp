#include "greengames/import/internal/collision_update.hpp"

#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

/// The written file is what the validator measures the box on.
bool suits(std::string_view collision, const Asset& asset) {
  Diagnostics notes, faults;
  const Box box = rest_box(gltf::read(asset.bytes, {.file = asset.path, .clips = false, .images = false}, notes));
  (void)game::read_collision(collision, {}, box, faults);
  return !faults.has_errors();
}

}  // namespace

CollisionUpdate update_collision(LockedGame& game, const Asset& asset, bool model_changes,
                                 std::optional<game::CollisionType> asked, Diagnostics& log) {
  const std::string path = game::collision_path(asset.id);
  const Bytes old = game.read(path);
  CollisionUpdate update{asked};
  if (!old.empty()) {
    Diagnostics faults;
    const game::CollisionType old_type = game::read_collision(as_text(old), path, {}, faults).type;
    const bool keeps_type = asked.value_or(old_type) == old_type, is_hull = game::Collision{old_type}.has_points();
    update.type = asked.value_or(old_type);
    if (game.has_own_collision(asset.id)) {
      if (keeps_type && suits(as_text(old), asset)) {
        if (is_hull && (asked || model_changes))
          log.note("kept the hand-written hull in " + path + ", which still fits; delete it to have one computed");
        return update;
      }
      game.set_aside(
          path, keeps_type ? "it was written by hand and does not suit the new model" : "it was written by hand", log);
    } else if (keeps_type && !is_hull) {
      return update;
    }
    update.by_way_of_box = is_hull && model_changes;
  }
  if (!update.type) return update;
  update.text = game::write_collision(collision_of(asset, *update.type));
  if (game::Collision{*update.type}.has_points()) update.hull_hash = hash_of_text(update.text);
  if (update.text == as_text(old)) return {update.type, {}, false, update.hull_hash};
  return update;
}

}  // namespace gg::import
