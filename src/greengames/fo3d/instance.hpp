#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "greengames/fo3d/character.hpp"

namespace gg::fo3d {

struct PlayOptions {
  bool once = false;     ///< Stops on the last frame rather than looping.
  bool freeze = false;   ///< Holds the starting frame, without a cross-fade.
  bool no_fade = false;  ///< Skips the cross-fade.
  float start = 0;       ///< A fraction of the clip.
};

struct LiveEmitter {
  std::uint64_t id = 0;  ///< The same for as long as its link stays active; never used again by this instance.
  const Emitter* emitter = nullptr;
  mat4 world{1};      ///< Its bone's whole matrix times its offset, as of the last `advance`.
  float degrees = 0;  ///< Its `RotY` plus the look direction, for systems that keep their own orientation.
};

/// What a host may hook into. Each is optional, and must leave the instance alone while it runs.
struct Hooks {
  /// Proposes another pair for one that `description` lacks. Asked again for as long as it gives a new, missing pair.
  std::function<std::optional<AnimationKey>(const Description& description, AnimationKey missing)> substitute;
  std::function<void(const LiveEmitter&)> emitter_created;
  std::function<void(const LiveEmitter&)> emitter_removed;
};

/// One dressed and animated character. Directions are in degrees about Y, anticlockwise from above; at 0 the model
/// faces as its file does. It starts with every layer empty, and each model in it holds the first frame of its
/// first `Anim` until it plays something.
class Instance {
 public:
  explicit Instance(std::shared_ptr<const Character> character, Hooks hooks = {});
  Instance(Instance&&) noexcept;
  Instance& operator=(Instance&&) noexcept;
  ~Instance();

  /// Dresses the character and starts an animation on it and on all that it wears. Where the pair is missing, the
  /// current clip goes on. Returns false, doing nothing, where a looping request repeats the last one.
  bool play(AnimationKey request, const Layers& layers, const PlayOptions& options = {});
  /// Changes the layers and leaves the animation running.
  void dress(const Layers& layers);

  /// Without a `RotationBone`, or with `DisableBackwardAnim`, this sets the look direction too.
  void set_move_direction(float degrees, bool smooth = true);
  void set_look_direction(float degrees);
  /// The ground speed that the legs follow under a `RotationBone`; zero stands still.
  void set_move_speed(float speed);
  /// False takes the movement overlay off, for a character that is down.
  void set_upright(bool upright);
  void set_shadow(bool shadow);
  /// Calls `callback` from `advance` each time that the clip of a request passes `fraction`. A state or an action of 0
  /// matches any. The callback may call `play`.
  void on_fraction(AnimationKey request, float fraction, std::function<void()> callback);

  /// Moves time on and poses every joint. Call it before drawing, with 0 to pose without moving.
  void advance(float seconds);

  [[nodiscard]] const Character& character() const;
  /// A renderer can key its buffers on this pointer, which instances with the same outfit share.
  [[nodiscard]] const std::shared_ptr<const Outfit>& outfit() const;
  /// The world matrix of each of the outfit's joints, for a character on the origin.
  [[nodiscard]] std::span<const mat4> world() const;
  /// Fills `matrices` with the skinning matrix of each of a batch's joints.
  void palette(const Batch& batch, std::vector<mat4>& matrices) const;
  /// The world matrix of the first joint with that name, on any member.
  [[nodiscard]] std::optional<mat4> bone(std::string_view name) const;
  [[nodiscard]] std::span<const LiveEmitter> emitters() const;
  [[nodiscard]] bool casts_shadow() const;
  /// What the character's own model plays, or null.
  [[nodiscard]] const FoundAnimation* animation() const;
  /// How far through that clip it is, from 0 to 1.
  [[nodiscard]] float fraction() const;
  /// The action that the movement overlay plays on the legs, or 0.
  [[nodiscard]] int leg_action() const;

 private:
  friend class Troupe;
  struct State;
  std::unique_ptr<State> state_;
};

/// Advances many instances together. Those of one character go through an `anim::Crowd`.
class Troupe {
 public:
  Troupe();
  Troupe(Troupe&&) noexcept;
  Troupe& operator=(Troupe&&) noexcept;
  ~Troupe();

  /// As `advance` on each, but all are posed before any callback runs. It keeps the characters that the last call had.
  void advance(std::span<Instance* const> instances, float seconds);

 private:
  struct Group;
  std::vector<Group> groups_;
};

}  // namespace gg::fo3d
