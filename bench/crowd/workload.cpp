#include "workload.hpp"

#include <cmath>
#include <cstdint>

namespace gg::bench {
namespace {

/// For numbers that are not negative.
double fraction_of(double number) { return number - static_cast<double>(static_cast<std::int64_t>(number)); }

/// From 0 to below 1.
double scatter(std::uint32_t bits) {
  bits ^= bits >> 16;
  bits *= 0x7feb352dU;
  bits ^= bits >> 15;
  bits *= 0x846ca68bU;
  bits ^= bits >> 16;
  return (bits >> 8) * 0x1p-24;
}

}  // namespace

Workload::Workload(std::span<const anim::Animation> animations, Mode mode, int count) : mode_(mode) {
  for (int i = 0; i < count; ++i) {
    const anim::Animation& first = animations[i % animations.size()];
    const anim::Animation& other = animations[(i + animations.size() / 2) % animations.size()];
    const double speed = 0.75 + fraction_of(i * 0.7548776662466927) / 2;
    paces_.push_back({fraction_of(i * 0.6180339887498949), first.seconds(), speed / (60.0 * first.seconds()),
                      other.seconds(), speed / (60.0 * other.seconds())});
    instances_.push_back({.animation = &first, .other = mode == Mode::blend ? &other : nullptr});
  }
}

std::span<const anim::Instance> Workload::at(int frame) {
  const auto count = static_cast<std::uint32_t>(instances_.size());
  const double swings = frame / 120.0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Pace& pace = paces_[i];
    anim::Instance& instance = instances_[i];
    const double lap =
        mode_ == Mode::seek ? scatter(frame * count + i) : fraction_of(pace.phase + frame * pace.laps_per_frame);
    instance.seconds = lap * pace.seconds;
    if (mode_ != Mode::blend) continue;
    instance.other_seconds = fraction_of(pace.phase + frame * pace.other_laps_per_frame) * pace.other_seconds;
    instance.other_weight = 0.05 + 0.9 * std::abs(2 * fraction_of(pace.phase + swings) - 1);
  }
  return instances_;
}

}  // namespace gg::bench
