#include "greengames/fo3d/internal/posing.hpp"

#include <glm/ext/quaternion_trigonometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

#include "greengames/fo3d/internal/wardrobe.hpp"
#include "greengames/libm/libm.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fo3d {

quat turn_about_y(float degrees) { return libm::turn<quat>(vec3(0, 1, 0), glm::radians(degrees)); }

void Poser::place_root(const Outfit& outfit, std::size_t index, float facing) {
  const Member& member = outfit.members[index];
  Transform local = member.transform;
  if (member.parent == none) {
    local.rotation = turn_about_y(facing) * local.rotation;
    roots_[index] = to_matrix(local);
  } else {
    roots_[index] = (member.anchor != none ? world_[member.anchor] : roots_[member.parent]) * to_matrix(local);
  }
}

void Poser::place_composed(std::span<const anim::Affine> joints) {
  const anim::Affine root(roots_.front());
  for (std::size_t joint = 0; joint < joints.size(); ++joint) {
    affine_[joint] = root * joints[joint];
    world_[joint] = affine_[joint].matrix();
  }
}

void Poser::place_joints(const Outfit& outfit, std::size_t index, const anim::Pose& pose) {
  const Member& member = outfit.members[index];
  pins_.clear();
  for (int joint = 0; joint < std::ssize(member.shared_joints); ++joint) {
    if (member.shared_joints[joint] != none) pins_.push_back({joint, affine_[member.shared_joints[joint]]});
  }
  const std::span<anim::Affine> joints = std::span(affine_).subspan(member.first_joint, member.body->rig.size());
  anim::to_world(member.body->rig, pose, joints, anim::Affine(roots_[index]), pins_);
  std::ranges::transform(joints, world_.begin() + member.first_joint, &anim::Affine::matrix);
}

std::vector<mat4> rest_pose(const Outfit& outfit) {
  Poser poser;
  poser.pose(outfit, 0,
             [&](std::size_t member) -> const anim::Pose& { return outfit.members[member].body->rig.rest(); });
  return poser.world();
}

std::vector<int> joint_parents(const Outfit& outfit) {
  std::vector<int> parents;
  for (const Member& member : outfit.members) {
    for (const Node& joint : member.body->skeleton.nodes())
      parents.push_back(joint.parent == none ? none : member.first_joint + joint.parent);
  }
  return parents;
}

std::vector<vec3> posed_positions(const Batch& batch, std::span<const mat4> world) {
  std::vector<mat4> palette;
  palette.reserve(batch.joints.size());
  for (const BatchJoint& joint : batch.joints) palette.push_back(world[joint.joint] * joint.inverse_bind);
  return skinned_positions(batch.geometry, palette);
}

}  // namespace gg::fo3d
