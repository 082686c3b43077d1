#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/game/rotation.hpp"
#include "greengames/game/wardrobe.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/world/internal/gait_clips.hpp"
#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {
namespace {

constexpr float turning_speed = 12;  ///< Radians a second.
constexpr float any_turn = 4;        ///< Radians: more than half a turn.

Gait gait_of(const Character& character) {
  if (character.grounded) return character.notes.walk == vec2(0) ? Gait::idle : Gait::walk;
  return character.velocity.y > 0 ? Gait::jump : Gait::fall;
}

/// Walks at full speed, but not past the target.
void steer(Character& actor) {
  constexpr float arrived = 0.01F;
  Character::Notes& notes = actor.notes;
  const vec2 way = notes.target ? *notes.target - vec2(actor.position.x, actor.position.z) : vec2(0);
  const float distance = glm::length(way);
  if (distance <= arrived) notes.target.reset();
  notes.walk = notes.target ? way / std::max(distance, actor.abilities.speed * tick_seconds) : vec2(0);
}

/// How fast a point that is fixed to a piece has moved on this tick.
vec3 velocity_at(const Piece& piece, vec3 point) {
  vec3 moved = piece.position - piece.previous_position;
  if (piece.orientation != piece.previous_orientation) {
    const vec3 arm = point - piece.previous_position;
    moved += piece.orientation * (glm::conjugate(piece.previous_orientation) * arm) - arm;
  }
  return glm::length(moved) > rules::teleport_distance ? vec3(0) : moved * static_cast<float>(ticks_per_second);
}

}  // namespace

vec3 Character::front() const { return vec3(libm::sin(facing), 0, libm::cos(facing)); }

const Character* World::character(Handle handle) const {
  const auto found = std::ranges::lower_bound(characters_, handle, {}, &Character::handle);
  return found == characters_.end() || found->handle != handle ? nullptr : &*found;
}

const Character* World::actor(std::string_view id) const {
  const auto found = actor_names_.find(std::string(id));
  return found == actor_names_.end() ? nullptr : character(found->second);
}

Handle World::add_character(game::Character definition, Handle handle) {
  Character& character = characters_.emplace_back(Character{std::move(definition)});
  character.handle = handle;
  character.previous_position = character.position;
  character.notes.disturbed = touch_round_;
  character.notes.mobile = true;
  dress(character, std::exchange(character.appearance, {}));
  return handle;
}

Handle World::create_actor(game::Character definition) {
  if (characters_.size() > game::max_actors) {
    refuse_change(fmt::format("there are {} actors already, which is the limit", with_commas(game::max_actors)),
                  "destroy some first");
  }
  const Handle handle = claim_id(actor_names_, definition.id, "actor");
  return add_character(std::move(definition), handle);
}

void World::dress(const Character& character, game::Appearance appearance) {
  Character& changed = edit(character);
  const game::ModelAsset* asset = appearance.model.empty() ? nullptr : &named(game_.models, appearance.model, "model");
  if (asset != nullptr && asset->wardrobe && appearance.outfit.empty()) appearance.outfit = asset->wardrobe->initial();
  changed.appearance = std::move(appearance);
  if (std::exchange(changed.asset, asset) == asset) return;
  changed.clips = {.current = gait_clip(character, tick_)};
  changed.layer = {};
  changed.animation.clear();
  changed.notes.clip_end = 0;
}

void World::place(const Character& character, vec3 position) {
  Character& changed = edit(character);
  changed.position = position;
  if (glm::distance(position, character.previous_position) > rules::teleport_distance) {
    changed.previous_position = position;
    changed.notes.drift = vec2(0);
    if (!character.notes.launched) changed.velocity = vec3(0);
  }
  changed.notes.placed = true;
  changed.notes.disturbed = touch_round_;
}

void World::launch(const Character& character, vec3 velocity) {
  edit(character).velocity = within_max_speed(velocity);
  edit(character).notes.launched = true;
}

void World::adjust(const Character& character, const Abilities& abilities) {
  const auto state_of = [](const Abilities& of) { return std::tuple(of.speed, of.jump_height, of.controlled); };
  if (state_of(abilities) != state_of(character.abilities)) {
    add_to_hash({}, character.handle, abilities.speed, abilities.jump_height.value_or(-1), abilities.controlled);
  }
  edit(character).abilities = abilities;
}

void World::face(const Character& character, vec2 point) {
  const vec2 way = point - vec2(character.position.x, character.position.z);
  if (way != vec2(0)) edit(character).facing = game::turned_towards(character.previous_facing, way, any_turn);
}

bool World::jump(const Character& character) { return edit(character).notes.wants_jump = character.grounded; }

void World::walk_to(const Character& actor, std::optional<vec2> target) { edit(actor).notes.target = target; }

void World::destroy(const Character& actor) {
  physics_->remove(actor);
  actor_names_.erase(actor.id);
  presentation_.forget(actor.handle);
  characters_.erase(characters_.begin() + (&actor - characters_.data()));
}

void World::move(Character& character) {
  if (character.handle != player_handle) {
    steer(character);
  } else if (const vec3 start = scene_->avatar.position; character.position.y < start.y - rules::fall_limit) {
    place(character, start);
  }
  if (character.notes.placed) physics_->settle(character);

  const vec3 before = character.position;
  const Piece* ground = piece(physics_->ground_of(character));
  physics_->move(character, ground == nullptr ? vec3(0) : velocity_at(*ground, before));
  if (character.position != before) character.notes.disturbed = tick_;

  if (character.notes.walk != vec2(0)) {
    character.facing = game::turned_towards(character.facing, character.notes.walk, turning_speed * tick_seconds);
  }
  const Gait gait = gait_of(character);
  if (std::exchange(character.gait, gait) != gait) follow_gait(character, tick_, gait_blend_seconds);
}

}  // namespace gg::world
