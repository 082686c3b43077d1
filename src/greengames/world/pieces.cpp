#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "greengames/game/rotation.hpp"
#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {
namespace {

using Kind = game::Motion::Kind;

constexpr const char* make_room = "destroy some pieces first";

}  // namespace

const Piece* World::piece(Handle handle) const {
  const auto found = std::ranges::lower_bound(piece_handles_, handle);
  return found == piece_handles_.end() || *found != handle ? nullptr : &pieces_[found - piece_handles_.begin()];
}

const Piece* World::piece(std::string_view id) const {
  const auto found = piece_names_.find(std::string(id));
  return found == piece_names_.end() ? nullptr : piece(found->second);
}

Handle World::create_piece(game::Piece definition) {
  Piece piece{std::move(definition)};
  check_room(live_pieces_ + 1, game::max_pieces, "pieces", make_room);
  if (piece.shape == game::Shape::model) {
    piece.asset = &named(game_.models, piece.model, "model");
    check_room(model_pieces_ + 1, limits::model_pieces, "live model pieces", make_room);
    check_room(triangles_ + piece.asset->stats.triangles, limits::scene_triangles, "triangles in the scene", make_room);
  }
  piece.handle = claim_id(piece_names_, piece.id, "pieza");

  ++live_pieces_;
  if (piece.asset != nullptr) {
    ++model_pieces_;
    triangles_ += piece.asset->stats.triangles;
  }
  piece.previous_position = piece.position;
  piece.previous_orientation = piece.orientation = game::to_orientation(piece.rotation);
  restart_motion(piece);
  note_change(piece, Change::rebuilt);
  note_definition(piece);
  piece_handles_.push_back(piece.handle);
  const Piece& created = pieces_.emplace_back(std::move(piece));
  if (!created.animation.empty()) play(created, std::string(created.animation));
  return created.handle;
}

void World::note_change(Piece& piece, std::uint8_t changes) {
  pieces_changed_ = true;
  piece.notes.changes |= changes;
  piece.notes.disturbed = touch_round_;
}

void World::note_definition(Piece& piece) {
  piece.notes.mobile = piece.notes.mobile || piece.dynamic || piece.motion.kind == Kind::shuttle;
  add_to_hash(piece.material.texture, piece.handle, piece.shape, piece.size, piece.material.color, piece.opacity,
              piece.visible, piece.dynamic, piece.solid);
}

void World::restart_motion(Piece& piece) const {
  piece.notes.motion_start = touch_round_ - 1;
  piece.notes.motion_origin = piece.motion.kind == Kind::spin ? piece.rotation : piece.position;
}

void World::follow_motion(Piece& piece) {
  const double seconds = static_cast<double>(tick_ - piece.notes.motion_start) / ticks_per_second;
  const glm::dvec3 origin(piece.notes.motion_origin);
  if (piece.motion.kind == Kind::shuttle) {
    const double along = 1 - std::abs(1 - std::fmod(seconds / piece.motion.seconds, 2.0));
    const vec3 position(origin + (glm::dvec3(piece.motion.to) - origin) * along);
    piece.velocity = (position - piece.position) * static_cast<float>(ticks_per_second);
    piece.position = position;
  } else {
    for (int axis = 0; axis < 3; ++axis) {
      piece.rotation[axis] = static_cast<float>(std::fmod(origin[axis] + piece.motion.spin[axis] * seconds, 360.0));
    }
    piece.orientation = game::to_orientation(piece.rotation);
  }
  piece.notes.disturbed = tick_;
  physics_->drive(piece);
}

void World::redefine(const Piece& piece, const game::Piece& definition) {
  Piece& changed = edit(piece);
  if (definition.position != piece.position) place(piece, definition.position);
  if (definition.rotation != piece.rotation) turn(piece, definition.rotation);
  const bool moves_otherwise = definition.motion != piece.motion || definition.dynamic != piece.dynamic;
  if (moves_otherwise || definition.size != piece.size || definition.solid != piece.solid) {
    note_change(changed, Change::rebuilt);
  }
  static_cast<game::Piece&>(changed) = definition;
  if (moves_otherwise) {
    restart_motion(changed);
    changed.velocity = vec3(0);
  }
  note_definition(changed);
}

void World::place(const Piece& piece, vec3 position) {
  Piece& changed = edit(piece);
  changed.notes.mobile = piece.notes.mobile || position != piece.position;
  changed.position = position;
  if (glm::distance(position, piece.previous_position) > rules::teleport_distance) changed.previous_position = position;
  if (piece.motion.kind == Kind::shuttle) restart_motion(changed);
  note_change(changed, Change::placed);
}

void World::turn(const Piece& piece, vec3 degrees) {
  Piece& changed = edit(piece);
  changed.rotation = degrees;
  changed.orientation = game::to_orientation(degrees);
  if (piece.motion.kind == Kind::spin) restart_motion(changed);
  note_change(changed, Change::placed);
}

void World::launch(const Piece& piece, vec3 velocity) {
  if (!piece.dynamic) {
    refuse_change(fmt::format("\"{}\" has no fisica, so it cannot be given a velocity", piece.id),
                  "set its fisica to true, or change its posicion or movimiento");
  }
  edit(piece).velocity = within_max_speed(velocity);
  note_change(edit(piece), Change::launched);
}

void World::destroy(const Piece& piece) {
  if (piece.notes.destroyed) return;
  Piece& changed = edit(piece);
  changed.notes.destroyed = true;
  changed.notes.watched = false;
  changed.notes.clip_end = 0;
  physics_->remove(changed);
  piece_names_.erase(piece.id);
  presentation_.forget(piece.handle);
  --live_pieces_;
  if (piece.asset != nullptr) {
    --model_pieces_;
    triangles_ -= piece.asset->stats.triangles;
  }
  add_to_hash({}, piece.handle);
}

}  // namespace gg::world
