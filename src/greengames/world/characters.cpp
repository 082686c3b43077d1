#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "greengames/core/text.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/rotation.hpp"
#include "greengames/world/internal/rules.hpp"
#include "greengames/world/world.hpp"

namespace gg::world {
namespace {

constexpr double gait_blend_seconds = 0.15;
constexpr float turning_speed = 12;  ///< Radians a second.

/// For each gait, the clips to try in order.
constexpr std::array<std::array<Gait, 4>, 4> clip_choices{{
    {Gait::idle, Gait::walk, Gait::fall, Gait::jump},
    {Gait::walk, Gait::idle, Gait::jump, Gait::fall},
    {Gait::jump, Gait::fall, Gait::walk, Gait::idle},
    {Gait::fall, Gait::jump, Gait::idle, Gait::walk},
}};

ClipRun clip_for(const Character& character, Tick tick) {
  if (character.asset != nullptr) {
    for (const Gait choice : clip_choices[static_cast<std::size_t>(character.gait)]) {
      const contract::ClipInfo* clip = character.asset->clip(name_of(choice));
      if (clip == nullptr) continue;
      const int index = static_cast<int>(clip - character.asset->stats.clips.data());
      return {.clip = index, .seconds = clip->seconds, .repeat = choice != Gait::jump, .start = tick};
    }
  }
  return {.start = tick};
}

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
  notes.walk = notes.target ? way / std::max(distance, rules::walk_speed * tick_seconds) : vec2(0);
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

std::string_view name_of(Gait gait) { return profile::character_clips[static_cast<std::size_t>(gait)]; }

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
  changed.appearance = std::move(appearance);
  if (std::exchange(changed.asset, asset) != asset) changed.clips = {.current = clip_for(character, tick_)};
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

bool World::jump(const Character& character) { return edit(character).notes.wants_jump = character.grounded; }

void World::walk_to(const Character& actor, std::optional<vec2> target) { edit(actor).notes.target = target; }

void World::destroy(const Character& actor) {
  physics_->remove(actor);
  actor_names_.erase(actor.id);
  characters_.erase(characters_.begin() + (&actor - characters_.data()));
}

void World::move(Character& character) {
  if (character.handle != player_handle) {
    steer(character);
  } else if (const vec3 start = game_.scene.avatar.position; character.position.y < start.y - rules::fall_limit) {
    place(character, start);
  }
  if (character.notes.placed) physics_->settle(character);

  const vec3 before = character.position;
  const Piece* ground = piece(physics_->ground_of(character));
  physics_->move(character, ground == nullptr ? vec3(0) : velocity_at(*ground, before));
  if (character.position != before) character.notes.disturbed = tick_;

  if (character.notes.walk != vec2(0)) {
    character.facing = turned_towards(character.facing, character.notes.walk, turning_speed * tick_seconds);
  }
  if (const Gait gait = gait_of(character); std::exchange(character.gait, gait) != gait) {
    const ClipRun run = clip_for(character, tick_);
    if (run.clip != character.clips.current.clip) character.clips.change_to(run, gait_blend_seconds);
  }
}

}  // namespace gg::world
