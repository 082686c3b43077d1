#pragma once

#include <functional>

#include "greengames/anim/player.hpp"
#include "greengames/fo3d/internal/wardrobe.hpp"

namespace gg::fo3d {

/// How one of a body's animations is played. `speed` multiplies its own.
[[nodiscard]] anim::Playback playback_of(const Body& body, const FoundAnimation& animation, float speed);

/// Where a character faces and, under a `RotationBone`, what its legs play and how its body twists.
class Movement {
 public:
  /// What the overlay needs to know of the character's own animation.
  struct Context {
    int state = 0;
    bool plays_once = false;  ///< A one-shot clip is still running.
    float link_speed = 1;
    const std::function<const FoundAnimation*(AnimationKey)>& find;
  };

  Movement(const Body& body, const Settings& settings);

  void set_move_direction(float degrees, bool smooth);
  void advance(float seconds, const Context& context);
  /// Lays the legs over `pose`, and twists it.
  void apply(anim::Pose& pose);

  /// Whether `apply` would change a pose.
  [[nodiscard]] bool overlays() const { return rotation_joint_ != none && (weight_ > 0 || facing_ != look); }
  [[nodiscard]] float facing() const { return facing_; }
  [[nodiscard]] int leg_action() const { return playing_ != nullptr ? action_ : 0; }

  float look = 0;  ///< Degrees.
  float speed = 0;
  bool upright = true;

 private:
  [[nodiscard]] int choose_action(const Context& context);
  void play_legs(int action, const Context& context);

  const Body& body_;
  const Settings& settings_;
  int rotation_joint_;
  int head_joint_;
  float heading_ = 0;  ///< The direction of travel.
  float facing_ = 0;   ///< Follows the heading, or its opposite while moving backwards.
  bool snap_ = false;
  bool backward_ = false;
  int action_ = 0;
  const FoundAnimation* playing_ = nullptr;
  float weight_ = 0;  ///< Of the overlay, as it fades in and out.
  anim::Player legs_;
  anim::Pose leg_pose_;
  anim::Mask leg_mask_;
};

}  // namespace gg::fo3d
