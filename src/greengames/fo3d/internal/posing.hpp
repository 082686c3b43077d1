#pragma once

#include <vector>

#include "greengames/anim/rig.hpp"
#include "greengames/fo3d/outfit.hpp"

namespace gg::fo3d {

/// Turns the local poses of an outfit's members into world matrices. It allocates only when the outfit grows.
class Poser {
 public:
  /// `pose_of(member)` gives each member's `anim::Pose`. `facing` is in degrees about Y. Where the first member's
  /// joints are already in its own space, they are `composed`, and its pose is not asked for.
  void pose(const Outfit& outfit, float facing, const auto& pose_of, std::span<const anim::Affine> composed = {}) {
    affine_.resize(outfit.joint_count);
    world_.resize(outfit.joint_count);
    roots_.resize(outfit.members.size());
    for (std::size_t member = 0; member < roots_.size(); ++member) {
      place_root(outfit, member, facing);
      member == 0 && !composed.empty() ? place_composed(composed) : place_joints(outfit, member, pose_of(member));
    }
  }

  [[nodiscard]] const std::vector<mat4>& world() const { return world_; }

 private:
  void place_root(const Outfit& outfit, std::size_t index, float facing);
  void place_joints(const Outfit& outfit, std::size_t index, const anim::Pose& pose);
  void place_composed(std::span<const anim::Affine> joints);

  std::vector<anim::Affine> affine_;
  std::vector<mat4> world_;
  std::vector<mat4> roots_;
  std::vector<anim::Pin> pins_;
};

[[nodiscard]] quat turn_about_y(float degrees);

}  // namespace gg::fo3d
