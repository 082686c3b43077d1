#include "greengames/anim/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gg::anim {

float clip_time(const Animation& animation, const Playback& playback, double played) {
  const double length = animation.seconds();
  if (length <= 0) return 0;
  if (playback.loop) played -= std::floor(played / length) * length;
  played = std::clamp(played, 0.0, length);
  const auto seconds = static_cast<float>(playback.reversed ? length - played : played);
  return playback.nearest_key ? animation.nearest_key(seconds) : seconds;
}

Player::Player(const Rig& rig) : rig_(&rig), from_(rig), spare_(rig), fading_(rig, 1) {}

void Player::play(const Animation* animation, const Playback& playback, float fade_seconds) {
  const bool interrupting = fade() < 1 && fade_seconds > 0;
  if (interrupting) {
    evaluate(spare_);
    std::swap(from_, spare_);
  }
  held_ = interrupting;
  previous_ = current_;
  current_ = {animation, playback, animation != nullptr ? double{playback.start} * animation->seconds() : 0};
  fade_seconds_ = fade_seconds;
  faded_seconds_ = 0;
  if (std::exchange(skips_, false)) fading_.fill(1);
}

void Player::skip_fade(int node) {
  fading_.set(node, 0);
  skips_ = true;
}

void Player::advance(double seconds) {
  current_.played += seconds * current_.playback.speed;
  previous_.played += seconds * previous_.playback.speed;
  faded_seconds_ += seconds;
}

void Player::evaluate(Pose& pose) {
  pose_at(current_, pose);
  if (fade() >= 1) return;
  if (!held_) pose_at(previous_, from_);
  blend(pose, from_, 1 - fade(), &fading_);
}

Instance Player::instance() {
  if (fade() >= 1) return {.animation = current_.animation, .seconds = time()};
  if (held_ || skips_) {
    evaluate(spare_);
    return {.pose = &spare_};
  }
  // Only the first of the two may be the rest pose.
  if (previous_.animation == nullptr) return {nullptr, current_.animation, 0, time(), fade()};
  return {current_.animation, previous_.animation, time(), time_of(previous_), 1 - fade()};
}

float Player::time() const { return time_of(current_); }

bool Player::finished() const {
  return current_.animation != nullptr && !current_.playback.loop && current_.played >= current_.animation->seconds();
}

float Player::fade() const {
  return fade_seconds_ > 0 ? static_cast<float>(std::clamp(faded_seconds_ / fade_seconds_, 0.0, 1.0)) : 1;
}

float Player::time_of(const Cursor& cursor) {
  return cursor.animation != nullptr ? clip_time(*cursor.animation, cursor.playback, cursor.played) : 0;
}

void Player::pose_at(const Cursor& cursor, Pose& pose) const {
  if (cursor.animation != nullptr) {
    sample(*cursor.animation, time_of(cursor), pose);
  } else {
    pose = rig_->rest();
  }
}

}  // namespace gg::anim
