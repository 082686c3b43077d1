#include "greengames/fo3d/internal/movement.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/libm/libm.hpp"

namespace gg::fo3d {
namespace {

// Degrees between the look and move directions. The gap keeps the legs from flickering at a right angle.
constexpr float backward_above = 95, forward_up_to = 85;
/// The share of the remaining angle that the body turns through in a second.
constexpr float turn_rate = 10;

/// From -180 to 180, positive to the left.
float angle_between(float from, float to) { return std::remainder(to - from, 360.F); }

bool is_turn(int action) { return action == actions::turn_left || action == actions::turn_right; }

/// About the parent's X axis, so the joint's offset swings too.
void twist_about_parent(anim::Pose& pose, int joint, float radians) {
  const auto twist = libm::turn<quat>(vec3(1, 0, 0), radians);
  const Transform local = pose.get(joint);
  pose.set(joint, {twist * local.translation, twist * local.rotation, local.scale});
}

}  // namespace

anim::Playback playback_of(const Body& body, const FoundAnimation& animation, float speed) {
  return {
      .reversed = animation.reversed, .nearest_key = !body.description.interpolation, .speed = animation.speed * speed};
}

Movement::Movement(const Body& body, const Settings& settings)
    : body_(body),
      settings_(settings),
      rotation_joint_(body.skeleton.find(body.description.rotation_bone.text)),
      head_joint_(body.skeleton.find(settings.head_bone)),
      legs_(body.rig),
      leg_pose_(body.rig),
      leg_mask_(body.rig) {
  for (const std::string& name : settings.leg_bones) {
    if (const int joint = body.skeleton.find(name); joint != none) leg_mask_.set(joint, 1);
  }
}

void Movement::set_move_direction(float degrees, bool smooth) {
  heading_ = degrees;
  snap_ |= !smooth;
  if (rotation_joint_ == none || !body_.description.backward) look = degrees;
}

int Movement::choose_action(const Context& context) {
  if (upright && speed > 0) {
    const float apart = std::abs(angle_between(heading_, look));
    backward_ = body_.description.backward && apart > (backward_ ? forward_up_to : backward_above);
    if (speed < settings_.run_start_speed) return backward_ ? actions::walk_back : actions::walk;
    return backward_ ? actions::run_back : actions::run;
  }
  if (std::exchange(backward_, false)) heading_ = look;
  if (!upright || context.plays_once) return 0;
  const float apart = angle_between(heading_, look);
  if (std::abs(apart) > settings_.turn_angle) heading_ = look;
  if (is_turn(action_) && playing_ != nullptr && !legs_.finished()) return action_;
  if (std::abs(apart) <= settings_.turn_angle) return 0;
  playing_ = nullptr;  // A second turn the same way starts afresh.
  return apart < 0 ? actions::turn_right : actions::turn_left;
}

void Movement::play_legs(int action, const Context& context) {
  action_ = action;
  const FoundAnimation* previous = playing_;
  playing_ = action == 0 ? nullptr : context.find({is_turn(action) ? context.state : states::no_state, action});
  if (playing_ == nullptr) return;
  const float base_speed = speed < settings_.run_start_speed ? settings_.walk_base_speed : settings_.run_base_speed;
  anim::Playback playback =
      playback_of(body_, *playing_, context.link_speed * (is_turn(action) ? 1 : speed / base_speed));
  playback.loop = !is_turn(action);
  const bool same_clip = previous != nullptr && previous->index == playing_->index &&
                         previous->reversed == playing_->reversed && legs_.playback().loop == playback.loop;
  if (same_clip) return legs_.set_speed(playback.speed);
  legs_.play(&body_.clips[playing_->index], playback, weight_ > 0 ? settings_.transition_ms / 1000 : 0);
}

void Movement::advance(float seconds, const Context& context) {
  if (rotation_joint_ != none) {
    play_legs(choose_action(context), context);
    legs_.advance(seconds);
    const float step = settings_.transition_ms > 0 ? seconds * 1000 / settings_.transition_ms : 1;
    weight_ = std::clamp(weight_ + (playing_ != nullptr ? step : -step), 0.F, 1.F);
  }
  const float share = std::exchange(snap_, false) ? 1 : std::min(1.F, seconds * turn_rate);
  facing_ = std::remainder(facing_ + share * angle_between(facing_, heading_ + (backward_ ? 180 : 0)), 360.F);
}

void Movement::apply(anim::Pose& pose) {
  if (rotation_joint_ == none) return;
  if (weight_ > 0) {
    legs_.evaluate(leg_pose_);
    anim::blend(pose, leg_pose_, weight_, &leg_mask_);
  }
  const float twist = glm::radians(angle_between(facing_, look));
  if (twist == 0) return;
  twist_about_parent(pose, rotation_joint_, twist * settings_.body_turn_factor);
  if (head_joint_ != none) twist_about_parent(pose, head_joint_, twist * settings_.head_turn_factor);
}

}  // namespace gg::fo3d
