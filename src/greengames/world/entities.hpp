#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "greengames/game/game.hpp"
#include "greengames/world/clock.hpp"

/// What a match holds, as plain data.
namespace gg::world {

/// Names a piece or a character. Handles rise in creation order and are never used again.
using Handle = std::uint64_t;
inline constexpr Handle nobody = 0;
inline constexpr Handle player_handle = 1;

/// What the simulation notes of a piece and of a character alike.
struct SharedNotes {
  std::uint32_t body = UINT32_MAX;
  bool mobile = false;   ///< Has left the place where it was created, or can.
  bool watched = false;  ///< Its touches are reported.
  Tick disturbed = 0;    ///< The last tick on which its collider moved or changed.
  Tick watched_since = 0;
  Tick clip_end = 0;  ///< When to report the end of its clip; 0 for never.
};

/// A piece as it is now: the inherited keys, `position` and `rotation` too, follow the match.
/// A ramp rises towards its +Z side.
struct Piece : game::Piece {
  Handle handle = nobody;
  const game::ModelAsset* asset = nullptr;  ///< Only for a model.
  quat orientation{1, 0, 0, 0};             ///< `rotation`, for drawing.
  vec3 velocity{0};
  Animation clips;

  // One tick earlier, for drawing between ticks.
  vec3 previous_position{0};
  quat previous_orientation{1, 0, 0, 0};

  /// The simulation's own notes.
  struct Notes : SharedNotes {
    std::uint8_t changes = 0;  ///< `Change` bits that the physics has yet to see.
    bool destroyed = false;    ///< Leaves the list at the end of the tick.
    Tick motion_start = 0;
    vec3 motion_origin{0};  ///< The position, or for a spin the rotation, at `motion_start`.
  } notes;
};

/// In the order of `profile::character_clips`.
enum class Gait : std::uint8_t { idle, walk, jump, fall };

/// "quieto", "caminar", "saltar" or "caer", which is also the clip that it wants.
[[nodiscard]] std::string_view name_of(Gait gait);

/// What a script may adjust of a character.
struct Abilities {
  float speed = 5;                   ///< Of walking, in units a second.
  std::optional<float> jump_height;  ///< Without one, it jumps at the usual speed.
  bool visible = true;
  bool controlled = true;  ///< Whether the player's input walks it and makes it jump.
};

/// How a script plays a clip.
struct Playing {
  bool repeat = true;
  double blend_seconds = 0;
  double speed = 1;
  bool hold = false;  ///< Whether a character keeps the last pose, as a piece always does.
  std::string bone;   ///< For a character: only this and what is below it.
};

/// The player or an actor. The inherited `position` is its feet now.
struct Character : game::Character {
  Handle handle = nobody;
  const game::ModelAsset* asset = nullptr;  ///< Null for the plain figure.
  vec3 velocity{0};
  float facing = 0;  ///< Radians about Y; 0 looks along +Z.
  bool grounded = false;
  Gait gait = Gait::idle;
  Abilities abilities;
  std::string animation;  ///< The clip that a script is playing, if any.
  Animation clips;        ///< That clip, or else the one for `gait`, or the closest that the model has.
  Animation layer;        ///< That clip, where it plays only from `layer_bone` down. A clip of -1 shows `clips`.
  std::string layer_bone;

  // One tick earlier, for drawing between ticks. The two facings are at most half a turn apart.
  vec3 previous_position{0};
  float previous_facing = 0;

  /// The simulation's own notes.
  struct Notes : SharedNotes {
    vec2 walk{0};                ///< Along X and Z, as a share of the walking speed.
    vec2 drift{0};               ///< Horizontal speed that is not its own: from a throw, or a platform that it left.
    std::optional<vec2> target;  ///< Where an actor is walking to.
    bool wants_jump = false;
    bool placed = true;     ///< A script moved it, and the physics has yet to see that.
    bool launched = false;  ///< A script set its velocity.
    bool holds_clip = false;
  } notes;

  /// The unit vector that it faces.
  [[nodiscard]] vec3 front() const;
};

struct Sound {
  Tick tick = 0;
  std::string id;             ///< Of a recorded sound. Empty for a synthesised tone.
  float hertz = 0;            ///< Of a tone.
  float seconds = 0;          ///< Of a tone.
  float volume = 1;           ///< 0 to 1.
  float pitch = 1;            ///< Multiplies the playing rate.
  Handle listener = nobody;   ///< `para`; without one, everybody hears it.
  std::optional<vec3> place;  ///< Without one, it is heard alike everywhere.

  [[nodiscard]] bool reaches_player() const { return listener == nobody || listener == player_handle; }
};

/// A message for the screen, or a line of the console.
struct Line {
  enum class Level : std::uint8_t { log, info, warn, error };

  Tick tick = 0;
  std::string text;
  Level level = Level::log;

  /// What goes before its text on a terminal: nothing, or "warn: " and the like.
  [[nodiscard]] std::string label() const;
};

/// "log", "info", "warn" or "error".
[[nodiscard]] const char* name_of(Line::Level level);

/// An entry of a menu.
struct Choice {
  std::string menu;
  int index = 0;

  bool operator==(const Choice&) const = default;
};

/// What the player does on one tick.
struct Input {
  vec2 move{0};  ///< Along the world's X and Z. A length past 1 counts as 1.
  bool jump = false;
  /// Actions of the manifest. One that is in both ends the tick as it began it, held or not.
  std::vector<std::string> press, release;
  std::optional<Choice> choice;

  bool operator==(const Input&) const = default;
};

/// An input as a match plays and records it: each axis within -1 to 1, in thousandths.
[[nodiscard]] Input sanitized(Input input);

}  // namespace gg::world
