#include "greengames/world/world.hpp"

#include <fmt/format.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "greengames/world/internal/physics.hpp"
#include "greengames/world/processor.hpp"

namespace gg::world {

World::World(const game::Game& game, std::uint64_t seed, const Host& host)
    : game_(game), executor_(host.executor), random_state_(seed) {
  check_processor();
  try {
    restart();
  } catch (Refusal& refusal) {
    refusal.diagnostic.place = {game::scene_path};
    throw;
  }
}

World::~World() = default;

void World::restart() {
  presentation_ = {.last_serial = presentation_.last_serial};
  characters_.clear();
  add_character({.id = "jugador"}, player_handle);
  enter_scene(game::main_scene);
}

void World::enter_scene(const std::string& id) {
  for (const Handle handle : piece_handles_) presentation_.forget(handle);
  for (const Character& actor : characters().subspan(1)) presentation_.forget(actor.handle);
  scene_ = game_.scene_named(id);
  scene_id_ = id;
  ++scenes_entered_;
  presentation_.enter(*scene_);
  physics_.reset();  // First, so that two never take their memory at once.
  physics_ = std::make_unique<Physics>(*scene_, executor_);
  pieces_.clear();
  piece_handles_.clear();
  characters_.resize(1);
  piece_names_.clear();
  actor_names_.clear();
  live_pieces_ = model_pieces_ = triangles_ = 0;
  touching_.clear();
  passed_.clear();
  add_to_hash(id);

  Character& hero = characters_.front();
  hero.previous_position = hero.position = scene_->avatar.position;
  hero.previous_facing = hero.facing = 0;
  hero.velocity = vec3(0);
  hero.notes.drift = vec2(0);
  hero.notes.launched = hero.notes.wants_jump = false;
  hero.notes.disturbed = touch_round_;
  if (scene_->avatar.appearance != game::Appearance()) dress(hero, scene_->avatar.appearance);

  pieces_.reserve(scene_->pieces.size());
  for (const game::Piece& piece : scene_->pieces) piece_names_.emplace(piece.id, nobody);  // Not to be made up.
  for (const game::Piece& piece : scene_->pieces) create_piece(piece);
  for (const game::Character& actor : scene_->actors) create_actor(actor);
  apply_changes();
  for (Character& character : characters_) physics_->settle(character);
}

void World::set_gravity(float gravity) {
  physics_->set_gravity(gravity, pieces_);
  add_to_hash({}, gravity);
}

void World::apply_changes() {
  if (std::exchange(pieces_changed_, false)) physics_->apply_changes(pieces_);
}

std::optional<RayHit> World::cast(const Ray& ray) {
  apply_changes();
  for (Character& character : characters_) {
    if (character.notes.placed) physics_->settle(character);
  }
  return cast_as_left(ray);
}

std::optional<RayHit> World::cast_as_left(Ray ray) const {
  for (const Character& character : characters_) {
    // Its feet and the top of its head are on its surface, and count as within it.
    const vec3 offset = ray.from - character.position;
    constexpr float slack = 0.05F;
    if (glm::length(vec2(offset.x, offset.z)) <= game::avatar_width / 2 && offset.y >= -slack &&
        offset.y <= game::avatar_height + slack) {
      ray.ignored.push_back(character.handle);
    }
  }
  return physics_->cast(ray);
}

Handle World::claim_id(Names& names, std::string& id, std::string_view kind) {
  if (id.empty()) {
    for (id = fmt::format("{}#{}", kind, last_handle_ + 1); names.contains(id);) id += '#';
  }
  Handle& owner = names[id];
  if (owner != nobody) {
    refuse_change(fmt::format("the id \"{}\" is taken", id), "choose another, or leave it out to be given one");
  }
  return owner = ++last_handle_;
}

void World::begin_tick(const Input& input) {
  ++tick_;
  sounds_.clear();
  for (Piece& piece : pieces_) {
    piece.previous_position = piece.position;
    piece.previous_orientation = piece.orientation;
  }
  for (Character& character : characters_) {
    character.previous_position = character.position;
    // Walking in circles must not wear out its digits.
    character.previous_facing = character.facing = std::remainder(character.facing, 2 * std::numbers::pi_v<float>);
  }
  input_ = sanitized(input);
  take_actions();
}

void World::take_actions() {
  action_events_.clear();
  std::bitset<game::max_actions> pressed, released;
  for (const std::string& name : input_.press) pressed.set(action_named(game_.manifest, name));
  for (const std::string& name : input_.release) released.set(action_named(game_.manifest, name));
  for (std::size_t action = 0; (pressed | released).any() && action < game::max_actions; ++action) {
    const auto happen = [&](bool down) {
      held_[action] = down;
      action_events_.push_back({action, down});
    };
    const bool was_held = held_[action];
    if (released[action] && was_held) happen(false);
    if (pressed[action]) happen(true);
    if (released[action] && pressed[action] && !was_held) happen(false);
  }
}

bool World::is_pressed(std::size_t action) const {
  return held_[action] || std::ranges::any_of(action_events_, [&](ActionEvent event) {
           return event.action == action && event.pressed;
         });
}

std::vector<Touch> World::simulate() {
  Character& hero = characters_.front();
  const bool obeys = hero.abilities.controlled;
  hero.notes.walk = obeys ? input_.move / std::max(glm::length(input_.move), 1.0F) : vec2(0);
  hero.notes.wants_jump = hero.notes.wants_jump || (obeys && input_.jump);
  apply_changes();
  for (Piece& piece : pieces_) {
    if (piece.motion.kind != game::Motion::Kind::none && !piece.dynamic && !piece.notes.destroyed) follow_motion(piece);
  }
  physics_->step(pieces_, tick_);
  for (Character& character : characters_) move(character);
  return update_touches();
}

void World::end_tick() {
  if (live_pieces_ != pieces_.size()) {
    std::erase_if(pieces_, [](const Piece& piece) { return piece.notes.destroyed; });
    piece_handles_.clear();
    for (const Piece& piece : pieces_) piece_handles_.push_back(piece.handle);
  }

  // The hash is a chain, so what has not changed is in it already.
  hashed_.clear();
  const auto add = [&](const auto&... values) { (append_value(hashed_, values), ...); };
  add(tick_, random_state_, std::uint64_t{pieces_.size()});
  for (const Piece& piece : pieces_) {
    if (piece.notes.disturbed >= tick_) add(piece.handle, piece.position, piece.orientation, piece.velocity);
  }
  for (const Character& character : characters_) {
    add(character.handle, character.position, character.velocity, character.facing, character.gait);
  }
  hash_ = hash_bytes(hashed_, hash_);
}

bool World::start_sound(Sound sound) {
  while (!recent_sounds_.empty() && recent_sounds_.front() <= tick_ - ticks_per_second) recent_sounds_.pop_front();
  if (recent_sounds_.size() >= limits::sounds_per_second) return false;
  recent_sounds_.push_back(tick_);
  sound.tick = tick_;
  add_to_hash(sound.id, sound.hertz, sound.seconds, sound.volume, sound.pitch, sound.listener);
  sounds_.push_back(std::move(sound));
  return true;
}

const char* name_of(Line::Level level) { return std::array{"log", "info", "warn", "error"}[std::to_underlying(level)]; }

std::string Line::label() const { return level == Level::log ? "" : std::string(name_of(level)) + ": "; }

double World::random() {
  // SplitMix64.
  std::uint64_t bits = random_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

}  // namespace gg::world
