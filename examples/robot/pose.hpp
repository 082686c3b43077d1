#pragma once

#include <array>
#include <string>

#include "robot.hpp"

/// Clips for the robot's skeleton, each made from a function of its phase, which runs from 0 to 1.
namespace gg::robot {

enum Side : std::uint8_t { left, right };

/// One cycle for each unit of `phase`.
[[nodiscard]] double wave(double phase);

/// Eases from 0 at `from` to 1 at `to`.
[[nodiscard]] double ease(double from, double to, double phase);

struct Pose {
  /// About X (a hanging limb swings back), Y, then Z (a hanging limb swings to the robot's left).
  std::array<glm::dvec3, bone_count> degrees{};
  double rise = 0;  ///< Of the hips, in metres.

  void arm(Side side, double forward, double outward, double elbow);
  /// Bends a leg to put its ankle that far from where it stands, whatever `rise` has been set to.
  void leg(Side side, double forward = 0, double lift = 0, double toe_down = 0);
};

/// There are 30 frames to a second.
[[nodiscard]] Clip make_clip(const Model& body, const std::string& name, int frames, Pose (*pose_at)(double));

}  // namespace gg::robot
