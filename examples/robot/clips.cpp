#include <algorithm>
#include <cmath>

#include "pose.hpp"

namespace gg::robot {
namespace {

Pose idle(double phase) {
  Pose pose{.rise = -0.014 + 0.008 * wave(phase)};
  pose.degrees[spine].x = 1.5 * wave(phase - 0.1);
  pose.degrees[head] = {-2 * wave(phase - 0.2), 7 * wave(phase), 0};
  pose.degrees[antenna].z = 7 * wave(2 * phase);
  for (const Side side : {left, right}) {
    pose.arm(side, 2 * wave(phase - 0.15), 8 + 2 * wave(phase - 0.1), 14);
    pose.leg(side);
  }
  return pose;
}

Pose walk(double phase) {
  constexpr double half_step = 0.19;
  Pose pose{.rise = -0.035 - 0.015 * wave(2 * phase + 0.25)};
  pose.degrees[spine] = {5, 8 * wave(phase + 0.25), 2 * wave(phase)};
  pose.degrees[head] = {-3 + 2 * wave(2 * phase), -6 * wave(phase + 0.25), 0};
  pose.degrees[antenna].x = -10 + 14 * wave(2 * phase - 0.1);
  for (const Side side : {left, right}) {
    // A foot moves back along the ground at a steady speed for half of the cycle, then swings forward.
    const double own = std::fmod(phase + 0.5 * static_cast<int>(side), 1.0);
    const double swing = std::max(0.0, 2 * own - 1);
    pose.leg(side, half_step * (own < 0.5 ? 1 - 4 * own : 2 * ease(0, 1, swing) - 1), 0.1 * wave(swing / 2),
             16 * wave(swing));
    pose.arm(side, -32 * wave(own + 0.25), 9, 28 - 14 * wave(own + 0.2));
  }
  return pose;
}

/// Only the pose: the game lifts the character.
Pose jump(double phase) {
  const double up = ease(0, 0.55, phase);
  Pose pose{.rise = -0.1 * (1 - ease(0, 0.3, phase))};
  pose.degrees[spine].x = 14 - 19 * up;
  pose.degrees[head].x = -10 * up;
  pose.degrees[antenna].x = -28 * wave(phase * 0.4);
  pose.arm(left, -25 - 5 * up, 14 + 26 * up, 30);
  pose.arm(right, -25 + 50 * up, 14 + 105 * up, 30);
  pose.leg(left, 0.12 * up, 0.17 * up, 15 * up);
  pose.leg(right, -0.1 * up, 0.04 * up, 40 * up);
  return pose;
}

Pose fall(double phase) {
  Pose pose;
  pose.degrees[spine] = {4, 0, 3 * wave(phase)};
  pose.degrees[head].x = 12;
  pose.degrees[antenna].z = 14 * wave(2 * phase);
  for (const Side side : {left, right}) {
    const double own = phase + 0.5 * static_cast<int>(side);
    pose.arm(side, 14 * wave(own + 0.25), 100 + 16 * wave(own), 20);
    pose.leg(side, 0.09 * wave(own), 0.08 + 0.045 * wave(own + 0.25), 22);
  }
  return pose;
}

/// It starts and ends as `idle` does.
Pose greet(double phase) {
  const double raised = ease(0, 0.2, phase) - ease(0.8, 1, phase);
  Pose pose = idle(phase);
  pose.degrees[spine].z = -5 * raised;
  pose.degrees[head].z = -7 * raised;
  pose.degrees[arm_r].z -= 92 * raised;
  pose.degrees[forearm_r].z = (-48 + 24 * wave(4 * phase)) * raised;
  pose.degrees[hand_r] = glm::dvec3(0, 70, 14 * wave(4 * phase - 0.15)) * raised;
  return pose;
}

}  // namespace

std::vector<Clip> build_clips(const Model& body) {
  return {make_clip(body, "quieto", 72, idle), make_clip(body, "caminar", 20, walk),
          make_clip(body, "saltar", 12, jump), make_clip(body, "caer", 18, fall),
          make_clip(body, "saludar", 60, greet)};
}

}  // namespace gg::robot
