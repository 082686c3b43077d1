#pragma once

#include <bitset>
#include <deque>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/world/entities.hpp"
#include "greengames/world/presentation.hpp"
#include "greengames/world/refusals.hpp"

namespace gg::world {

class Physics;
struct Neighbour;

/// Two things that began or ceased to touch.
struct Touch {
  Handle watched = nobody;
  Handle other = nobody;
  bool began = true;
};

/// An action that was pressed or released.
struct ActionEvent {
  std::size_t action = 0;  ///< Into the manifest's.
  bool pressed = true;
};

struct Ray {
  vec3 from{0};
  vec3 direction{0, 0, 1};  ///< Of unit length.
  float length = 0;
  std::vector<Handle> ignored;
};

struct RayHit {
  Handle handle = nobody;  ///< None for the terrain.
  vec3 point{0};
  vec3 normal{0};
  float distance = 0;
};

/// The deterministic state of a match, without its script. A change that breaks a rule throws a `Refusal` and changes
/// nothing. Creating or destroying anything, and ending a tick, invalidate references to pieces and characters.
class World {
 public:
  /// Builds the main scene of a valid game, which must outlive the world, as must the host's executor. Tick 0 is then
  /// open: see `end_tick`. Throws GB884 on a processor without AVX2.
  World(const game::Game& game, std::uint64_t seed, const Host& host = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  [[nodiscard]] const game::Game& game() const { return game_; }
  [[nodiscard]] Tick tick() const { return tick_; }
  /// As it was read. Its terrain never changes.
  [[nodiscard]] const game::Scene& scene() const { return *scene_; }
  [[nodiscard]] const std::string& scene_id() const { return scene_id_; }
  /// Rises each time that a scene is built.
  [[nodiscard]] std::uint64_t scenes_entered() const { return scenes_entered_; }
  [[nodiscard]] const Presentation& presentation() const { return presentation_; }
  [[nodiscard]] Presentation& presentation() { return presentation_; }
  /// In creation order.
  [[nodiscard]] std::span<const Piece> pieces() const { return pieces_; }
  /// The player, then the actors in creation order.
  [[nodiscard]] std::span<const Character> characters() const { return characters_; }
  [[nodiscard]] const Character& player() const { return characters_.front(); }
  /// Those that started on this tick.
  [[nodiscard]] std::span<const Sound> sounds() const { return sounds_; }
  /// The latest message, whose text is empty where there is none.
  [[nodiscard]] const Line& message() const { return presentation_.message; }
  /// That of this tick.
  [[nodiscard]] const Input& input() const { return input_; }
  [[nodiscard]] std::span<const ActionEvent> action_events() const { return action_events_; }
  /// Whether an action is down, or was for a part of this tick.
  [[nodiscard]] bool is_pressed(std::size_t action) const;
  /// Sums up every tick that has ended. The presentation is no part of it, nor is which clip loops.
  [[nodiscard]] std::uint64_t hash() const { return hash_; }

  // Each gives null where there is none, or no longer. A destroyed piece keeps its handle to the end of the tick.
  [[nodiscard]] const Piece* piece(Handle handle) const;
  [[nodiscard]] const Piece* piece(std::string_view id) const;
  [[nodiscard]] const Character* character(Handle handle) const;
  [[nodiscard]] const Character* actor(std::string_view id) const;
  /// The first solid thing in a ray's way, but for those that it starts in.
  [[nodiscard]] std::optional<RayHit> cast(const Ray& ray);
  /// The same, where the last physics step left things. It can have no effect on the match.
  [[nodiscard]] std::optional<RayHit> cast_as_left(Ray ray) const;

  // The phases of a tick, in order. Changes may be made between them.
  void begin_tick(const Input& input);
  /// Movement and physics. Returns the touches that began and ended, ordered by what is watched, then by the other.
  [[nodiscard]] std::vector<Touch> simulate();
  /// The pieces and characters whose clip ends on this tick.
  [[nodiscard]] std::vector<Handle> ending_clips() const;
  /// Gives the name of the clip that ends, if one still does. A character then goes back to its own, unless it holds
  /// it.
  std::optional<std::string> end_clip(Handle handle);
  void end_tick();

  /// Replaces every piece and actor, and moves the player. The scene exists.
  void enter_scene(const std::string& id);
  /// Starts the game again. Ticks, random numbers and held actions go on.
  void restart();
  void set_gravity(float gravity);
  void watch_touches(Handle handle, bool watched);

  // Changes to pieces. Definitions have passed `game::SceneReader`, and vectors are within `game::max_magnitude`.
  Handle create_piece(game::Piece definition);
  /// `definition` is the piece's own, with any keys changed but the id, shape, model and animation.
  void redefine(const Piece& piece, const game::Piece& definition);
  void place(const Piece& piece, vec3 position);
  void turn(const Piece& piece, vec3 degrees);
  void launch(const Piece& piece, vec3 velocity);
  void play(const Piece& piece, std::string_view clip, const Playing& how = {});
  void stop_clip(const Piece& piece, double blend_seconds);
  void destroy(const Piece& piece);

  // Changes to characters.
  Handle create_actor(game::Character definition);
  void dress(const Character& character, game::Appearance appearance);
  void place(const Character& character, vec3 position);
  void launch(const Character& character, vec3 velocity);
  void adjust(const Character& character, const Abilities& abilities);
  /// Turns it at once towards a point on X and Z.
  void face(const Character& character, vec2 point);
  /// In place of its gait's clip, until it ends or is stopped.
  void play(const Character& character, std::string_view clip, const Playing& how = {});
  void stop_clip(const Character& character, double blend_seconds);
  /// False where it is not on the ground.
  bool jump(const Character& character);
  /// Walks straight to a point on X and Z, or stops.
  void walk_to(const Character& actor, std::optional<vec2> target);
  void destroy(const Character& actor);

  /// False, and silent, past the limit of sounds in a second.
  bool start_sound(Sound sound);
  /// From 0 up to, but not including, 1.
  [[nodiscard]] double random();

 private:
  using Names = std::unordered_map<std::string, Handle>;
  using Pairs = std::vector<std::pair<Handle, Handle>>;

  [[nodiscard]] Piece& edit(const Piece& piece) { return pieces_[&piece - pieces_.data()]; }
  [[nodiscard]] Character& edit(const Character& who) { return characters_[&who - characters_.data()]; }
  Handle claim_id(Names& names, std::string& id, std::string_view kind);
  Handle add_character(game::Character definition, Handle handle);
  void note_change(Piece& piece, std::uint8_t changes);
  void apply_changes();
  void note_definition(Piece& piece);
  void restart_motion(Piece& piece) const;
  void follow_motion(Piece& piece);
  void move(Character& character);
  void take_actions();
  /// Of a piece or a character that exists.
  [[nodiscard]] const SharedNotes& notes_of(Handle handle) const;
  /// Of a piece's or a character's model. Throws a `Refusal` where it has no such clip.
  [[nodiscard]] ClipRun run_of(const game::ModelAsset& asset, const std::string& model, std::string_view clip,
                               const Playing& how) const;
  void expect_clip_end(Handle handle, SharedNotes& notes, const ClipRun& run);
  [[nodiscard]] bool touches(Handle watched, const SharedNotes& notes, const Neighbour& other) const;
  [[nodiscard]] Pairs find_passings() const;
  [[nodiscard]] std::vector<Touch> update_touches();
  void add_to_hash(std::string_view text, const auto&... values) {
    hashed_.assign(text.begin(), text.end());
    (append_value(hashed_, values), ...);
    hash_ = hash_bytes(hashed_, hash_);
  }

  const game::Game& game_;
  Executor* executor_;
  const game::Scene* scene_ = nullptr;
  std::string scene_id_;
  std::uint64_t scenes_entered_ = 0;
  std::unique_ptr<Physics> physics_;
  bool pieces_changed_ = false;  ///< Whether any has changes that the physics has yet to see.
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
  Pairs touching_;        ///< Sorted.
  Pairs passed_;          ///< Those of them that only passed through one another.
  Tick touch_round_ = 1;  ///< The tick of the next search for touches.
  Input input_;
  std::bitset<game::max_actions> held_;
  std::vector<ActionEvent> action_events_;
  std::vector<Sound> sounds_;
  std::deque<Tick> recent_sounds_;
  Presentation presentation_;
  std::uint64_t random_state_;
  std::uint64_t hash_ = 0;
  Bytes hashed_;  ///< Room for what is being added to the hash.
};

}  // namespace gg::world
