#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/world/entities.hpp"
#include "greengames/world/refusals.hpp"

namespace gg::world {

class Physics;
struct Neighbour;

/// Two things that began or ceased to touch.
struct Touch {
  Handle piece = nobody;  ///< A watched piece.
  Handle other = nobody;  ///< A piece or a character.
  bool began = true;
};

/// The deterministic state of a match, without its script. A change that breaks a rule throws a `Refusal` and changes
/// nothing. Creating or destroying anything, and ending a tick, invalidate references to pieces and characters.
class World {
 public:
  /// Builds the scene of a valid game, which must outlive the world, as must the host's executor. Tick 0 is then open:
  /// see `end_tick`. Throws GB884 on a processor without AVX2.
  World(const game::Game& game, std::uint64_t seed, const Host& host = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] const game::Game& game() const { return game_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  /// In creation order. The terrain never changes, and is `game().scene.terrain`.
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  /// The player, then the actors in creation order.
  [[nodiscard]] std::span<const Character> characters() const { return characters_; }
  [[nodiscard]] const Character& player() const { return characters_.front(); }
  /// Those that started on this tick.
  [[nodiscard]] std::span<const Sound> sounds() const { return sounds_; }
  /// The latest message, whose text is empty where there is none.
  [[nodiscard]] const Line& message() const { return message_; }
  /// Sums up every tick that has ended. Which clip loops is no part of it.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // Each gives null where there is none, or no longer. A destroyed piece keeps its handle to the end of the tick.
  [[nodiscard]] const Piece* piece(Handle handle) const;
  [[nodiscard]] const Piece* piece(std::string_view id) const;
  [[nodiscard]] const Character* character(Handle handle) const;
  [[nodiscard]] const Character* actor(std::string_view id) const;

  // The phases of a tick, in order. Changes may be made between them.
  void begin_tick(const Input& input);
  /// Movement and physics. Returns the touches that began and ended, ordered by piece, then by the other.
  [[nodiscard]] std::vector<Touch> simulate();
  /// The pieces whose clip ends on this tick.
  [[nodiscard]] std::vector<Handle> ending_clips() const;
  void end_tick();

  // Changes to pieces. Definitions have passed `game::SceneReader`, and vectors are within `game::max_magnitude`.
  Handle create_piece(game::Piece definition);
  /// `definition` is the piece's own, with any keys changed but the id, shape, model and animation.
  void redefine(const Piece& piece, const game::Piece& definition);
  void place(const Piece& piece, vec3 position);
  void turn(const Piece& piece, vec3 degrees);
  void launch(const Piece& piece, vec3 velocity);
  void watch_touches(const Piece& piece, bool watched);
  void play(const Piece& piece, std::string_view clip, bool repeat, double blend_seconds, double speed);
  void stop_clip(const Piece& piece, double blend_seconds);
  void destroy(const Piece& piece);

  // Changes to characters.
  Handle create_actor(game::Character definition);
  void dress(const Character& character, game::Appearance appearance);
  void place(const Character& character, vec3 position);
  void launch(const Character& character, vec3 velocity);
  /// False where it is not on the ground.
  bool jump(const Character& character);
  /// Walks straight to a point on X and Z, or stops.
  void walk_to(const Character& actor, std::optional<vec2> target);
  void destroy(const Character& actor);

  /// False, and silent, past the limit of sounds in a second.
  bool start_sound(Sound sound);
  void show_message(std::string text);
  /// From 0 up to, but not including, 1.
  [[nodiscard]] double random();

 private:
  using Names = std::unordered_map<std::string, Handle>;

  [[nodiscard]] Piece& edit(const Piece& piece) { return pieces_[&piece - pieces_.data()]; }
  [[nodiscard]] Character& edit(const Character& who) { return characters_[&who - characters_.data()]; }
  Handle claim_id(Names& names, std::string& id, std::string_view kind);
  Handle add_character(game::Character definition, Handle handle);
  void note_change(Piece& piece, std::uint8_t changes) const;
  void note_definition(Piece& piece);
  void restart_motion(Piece& piece) const;
  void follow_motion(Piece& piece);
  void move(Character& character);
  [[nodiscard]] bool touches(const Piece& watched, const Neighbour& other) const;
  [[nodiscard]] std::vector<Touch> update_touches();
  void add_to_hash(std::string_view text, const auto&... values) {
    hashed_.assign(text.begin(), text.end());
    (append_value(hashed_, values), ...);
    hash_ = hash_bytes(hashed_, hash_);
  }

  const game::Game& game_;
  std::unique_ptr<Physics> physics_;
  Tick tick_ = 0;
  Handle last_handle_ = player_handle;
  std::vector<Piece> pieces_;
  std::vector<Handle> piece_handles_;  ///< Those of `pieces_`, packed for searching.
  std::vector<Character> characters_;
  Names piece_names_;
  Names actor_names_;
  std::size_t live_pieces_ = 0;
  std::size_t model_pieces_ = 0;
  std::uint64_t triangles_ = 0;
  std::vector<std::pair<Handle, Handle>> touching_;  ///< Sorted.
  Tick touch_round_ = 1;                             ///< The tick of the next search for touches.
  std::vector<Sound> sounds_;
  std::deque<Tick> recent_sounds_;
  Line message_;
  std::uint64_t random_state_;
  std::uint64_t hash_ = 0;
  Bytes hashed_;  ///< Room for what is being added to the hash.
};

}  // namespace gg::world
