#pragma once

#include "greengames/anim/animation.hpp"

namespace gg::anim {

/// How a clip is played.
struct Playback {
  bool loop = true;          ///< Otherwise it plays once and holds its last pose.
  bool reversed = false;     ///< From its end to its start.
  bool nearest_key = false;  ///< Shows the nearest key, with nothing in between.
  float speed = 1;           ///< Not negative; 0 freezes it.
  float start = 0;           ///< The fraction of the clip that counts as already played.
};

/// The time to sample once `played` seconds of a clip have gone by. `speed` and `start` are the caller's to count in.
[[nodiscard]] float clip_time(const Animation& animation, const Playback& playback, double played);

/// Plays one clip at a time on one instance, and fades between them. Rig and animations must outlive it.
/// For layers, use a player for each and `blend` their poses through a mask.
class Player {
 public:
  /// Starts at rest.
  explicit Player(const Rig& rig);

  /// Starts `animation`, or returns to rest where it is null, fading over `fade_seconds`. The old clip plays on while
  /// it fades. A fade that is interrupted is held as it stands and faded from, so nothing jumps.
  void play(const Animation* animation, const Playback& playback = {}, float fade_seconds = 0);
  /// Takes one node straight to the new clip, for the rest of the current fade.
  void skip_fade(int node);
  void set_speed(float speed) { current_.playback.speed = speed; }
  /// Sets `played()`, and leaves the fade alone.
  void seek(double played) { current_.played = played; }
  /// Moves the clips on by `seconds` times their speed, and the fade by `seconds`.
  void advance(double seconds);

  /// Overwrites `pose` with the present one.
  void evaluate(Pose& pose);
  /// The present pose, for a `Crowd`. It is valid until the player next changes.
  [[nodiscard]] Instance instance();

  [[nodiscard]] const Animation* animation() const { return current_.animation; }
  [[nodiscard]] const Playback& playback() const { return current_.playback; }
  /// Seconds of the clip gone by, counting its start and every loop.
  [[nodiscard]] double played() const { return current_.played; }
  /// The time within the clip that is shown.
  [[nodiscard]] float time() const;
  /// Whether a clip that plays once has reached its end.
  [[nodiscard]] bool finished() const;
  /// The new clip's share of the pose, which is 1 once the fade is over.
  [[nodiscard]] float fade() const;

 private:
  struct Cursor {
    const Animation* animation = nullptr;
    Playback playback;
    double played = 0;
  };

  [[nodiscard]] static float time_of(const Cursor& cursor);
  void pose_at(const Cursor& cursor, Pose& pose) const;

  const Rig* rig_;
  Cursor current_;
  Cursor previous_;
  bool held_ = false;   ///< Whether the fade starts from `from_` as it stands, rather than from `previous_`.
  bool skips_ = false;  ///< Whether `fading_` leaves any node out.
  double fade_seconds_ = 0;
  double faded_seconds_ = 0;
  Pose from_;
  Pose spare_;
  Mask fading_;
};

}  // namespace gg::anim
