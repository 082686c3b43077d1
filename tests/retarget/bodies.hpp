#pragma once

#include <string>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::test {

enum class Naming : std::uint8_t { mixamo, unreal, unity, rigify, vroid, biped, stated };

struct Build {
  Naming naming = Naming::mixamo;
  int spine_bones = 3;  ///< Rigify's are always three.
  float thigh = 0.45F, shin = 0.45F, ankle = 0.1F, hip_width = 0.2F, foot = 0.15F;
  float arm_droop = 0;      ///< In radians, from a T pose.
  float facing = 0;         ///< In radians about Y.
  float unit = 1;           ///< The scale of the node above the skeleton.
  unsigned axes = 0;        ///< The seed of each bone's own axes; zero for the world's.
  bool loose_feet = false;  ///< They hang from the top node, not from the shins.
};

/// A skeleton with a small skinned box on each bone. `Node::extras` has a name of ours for each: "shin.L".
[[nodiscard]] Model body_of(const Build& build);

/// The node with that name of ours.
[[nodiscard]] int bone_of(const Model& body, const std::string& part);

/// Adds a clip of one second to a body built with no turn, droop, unit or axes. It squats with its feet still,
/// twists its chest, lowers its left arm and bends that elbow and its index.
void add_squat(Model& body, const Build& build);

}  // namespace gg::test
