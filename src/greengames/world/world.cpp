#include "greengames/world/world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/world/internal/physics.hpp"
#include "greengames/world/processor.hpp"

namespace gg::world {

World::World(const game::Game& game, std::uint64_t seed, const Host& host) : game_(game), random_state_(seed) {
  check_processor();
  physics_ = std::make_unique<Physics>(game.scene, host.executor);
  game::Character avatar = game.scene.avatar;
  avatar.id = "jugador";
  add_character(std::move(avatar), player_handle);
  pieces_.reserve(game.scene.pieces.size());
  for (const game::Piece& piece : game.scene.pieces) piece_names_.emplace(piece.id, nobody);  // Not to be made up.
  for (const game::Piece& piece : game.scene.pieces) create_piece(piece);
  for (const game::Character& actor : game.scene.actors) create_actor(actor);

  physics_->apply_changes(pieces_);
  for (Character& character : characters_) physics_->settle(character);
}

World::~World() = default;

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
    character.previous_facing = character.facing;
  }
  Character::Notes& notes = characters_.front().notes;
  const vec2 move = sanitized(input).move;
  notes.walk = move / std::max(glm::length(move), 1.0F);
  notes.wants_jump = notes.wants_jump || input.jump;
}

std::vector<Touch> World::simulate() {
  physics_->apply_changes(pieces_);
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
    add(character.handle, character.position, character.velocity, character.gait);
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

void World::show_message(std::string text) {
  add_to_hash(text);
  message_ = {tick_, std::move(text)};
}

double World::random() {
  // SplitMix64.
  std::uint64_t bits = random_state_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

}  // namespace gg::world
