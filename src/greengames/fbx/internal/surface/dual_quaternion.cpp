#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "greengames/fbx/internal/surface/surface.hpp"

namespace gg::fbx {
namespace {

/// A joint's matrix as a stretch, and then a rigid motion.
struct DualPose {
  dmat4 matrix{0};
  dmat3 stretch{0};
  dquat real{0, 0, 0, 0}, dual{0, 0, 0, 0};
};

DualPose dual_pose_of(const dmat4& matrix) {
  const dmat3 axes(matrix);
  const dvec3 y = glm::normalize(axes[1]), x = glm::normalize(glm::cross(y, axes[2]));
  const dmat3 turn(x, y, glm::cross(x, y));
  const dquat real = glm::quat_cast(turn);
  return {matrix, glm::transpose(turn) * axes, real, dquat(0, dvec3(matrix[3])) * real * 0.5};
}

}  // namespace

// Linear skinning thins a bent joint where dual quaternions keep its volume. The two can agree in only one pose, and
// the one that is seen most is the pose at rest. So each vertex moves to where linear skinning takes it to the right
// place in that pose. Where the file was saved as it was bound, nothing moves.
void match_dual_quaternions(const NodeTree& scene, const Geometry& geometry, const Binding& binding, Part& part) {
  std::vector<DualPose> poses;
  poses.reserve(binding.skin.joints.size());
  for (std::size_t joint = 0; joint < binding.skin.joints.size(); ++joint) {
    poses.push_back(
        dual_pose_of(scene.rest_world(binding.skin.joints[joint]) * dmat4(binding.skin.inverse_binds[joint])));
  }
  Primitive& primitive = part.primitive;
  for (std::size_t vertex = 0; vertex < primitive.positions.size(); ++vertex) {
    const dquat strongest = poses[primitive.joints[vertex][0]].real;
    DualPose mixed;
    bool bent = false;
    for (int k = 0; k < 4 && primitive.weights[vertex][k] > 0; ++k) {
      const DualPose& pose = poses[primitive.joints[vertex][k]];
      const double weight = primitive.weights[vertex][k], cosine = glm::dot(strongest, pose.real);
      bent |= std::abs(cosine) < 1 - 1e-7;
      mixed.matrix += pose.matrix * weight;
      mixed.stretch += pose.stretch * weight;
      mixed.real += pose.real * std::copysign(weight, cosine);
      mixed.dual += pose.dual * std::copysign(weight, cosine);
    }
    // A joint twisted nearly half a turn flattens what it holds, and no vertex could make up for that.
    const double volume = glm::determinant(dmat3(mixed.matrix)) / glm::determinant(mixed.stretch);
    if (!bent || !(volume > 0.25)) continue;
    const double length = glm::length(mixed.real);
    const dquat turn = mixed.real / length, shift = mixed.dual / length * glm::conjugate(turn) * 2.0;
    const dvec3 position = primitive.positions[vertex];
    const dvec3 wanted = turn * (mixed.stretch * position) + dvec3(shift.x, shift.y, shift.z);
    const dvec3 moved(glm::inverse(mixed.matrix) * glm::dvec4(wanted, 1));
    const double share = binding.dual_shares[geometry.corner_points[part.corners[vertex]]];
    primitive.positions[vertex] = glm::mix(position, moved, share);
  }
}

}  // namespace gg::fbx
