#include "pose.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

// Sines are taken in doubles and rounded to floats, so that every maths library gives the same file.
namespace gg::robot {

double wave(double phase) { return std::sin(2 * std::numbers::pi * phase); }

double ease(double from, double to, double phase) { return glm::smoothstep(from, to, phase); }

void Pose::arm(Side side, double forward, double outward, double elbow) {
  degrees[arm_l + side * limb_bones] = {-forward, 0, side == left ? outward : -outward};
  degrees[forearm_l + side * limb_bones] = {-elbow, 0, 0};
}

void Pose::leg(Side side, double forward, double lift, double toe_down) {
  const double drop = 2 * leg_bone_length + rise - lift;
  const double knee = glm::degrees(std::acos(std::min(1.0, std::hypot(forward, drop) / (2 * leg_bone_length))));
  const double swing = -glm::degrees(std::atan2(forward, drop));
  degrees[thigh_l + side * limb_bones].x = swing - knee;
  degrees[shin_l + side * limb_bones].x = 2 * knee;
  degrees[foot_l + side * limb_bones].x = toe_down - swing - knee;
}

Clip make_clip(const Model& body, const std::string& name, int frames, Pose (*pose_at)(double)) {
  constexpr int keys_per_second = 30;
  Clip clip{name, name, static_cast<float>(frames) / keys_per_second};
  for (int bone = 0; bone < bone_count; ++bone) clip.tracks.push_back({bone, Property::rotation});
  clip.tracks.push_back({hips, Property::translation});
  for (int frame = 0; frame <= frames; ++frame) {
    const Pose pose = pose_at(static_cast<double>(frame) / frames);
    const auto rounded = [](glm::dvec4 key) { return vec4(glm::round(key * 1e7) / 1e7) + 0.0F; };
    for (int bone = 0; bone < bone_count; ++bone) {
      const glm::dquat turn(glm::radians(pose.degrees[bone]));
      clip.tracks[bone].values.push_back(rounded({turn.x, turn.y, turn.z, turn.w}));
    }
    clip.tracks.back().values.push_back(rounded({0, body.nodes[hips].local.translation.y + pose.rise, 0, 0}));
    for (Track& track : clip.tracks) track.times.push_back(static_cast<float>(frame) / keys_per_second);
  }
  std::erase_if(clip.tracks, [](const Track& track) {
    return std::ranges::all_of(track.values, [](vec4 key) { return key == vec4(0, 0, 0, 1); });
  });
  return clip;
}

}  // namespace gg::robot
