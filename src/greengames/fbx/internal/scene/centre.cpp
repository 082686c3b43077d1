#include <glm/gtc/quaternion.hpp>

#include "greengames/fbx/internal/scene/scene.hpp"
#include "greengames/model/far_origin.hpp"

namespace gg::fbx {

// The large numbers of a scan may be in its vertices, in any node above it, or in both with opposite signs. So each
// node that carries something, and whose origin is far from what is drawn, takes the middle of that as its origin.
// Its translation, its children's and its vertices all change to match, in doubles, and end up small.
dvec3 NodeTree::centre_on(std::span<const DrawnPoint> outline) {
  if (outline.empty()) return dvec3(0);
  std::vector<bool> carries(nodes_.size());
  dvec3 low(std::numeric_limits<double>::infinity()), high = -low;
  for (const auto& [node, point] : outline) {
    const dvec3 in_node = dvec3(nodes_[node].geometric * glm::dvec4(point, 1)) * length_scale_;
    const dvec3 world(rest_world_[node] * glm::dvec4(in_node, 1));
    low = glm::min(low, world);
    high = glm::max(high, world);
    carries[node] = true;
  }
  for (const SceneNode& node : nodes_) {
    if (node.parent != none) carries[node.parent] = true;
  }
  const auto far_offset = [&](dvec3 origin) {
    FarOrigin far;
    far.add(low - origin);
    far.add(high - origin);
    return far.offset();
  };
  offset_ = far_offset(dvec3(0));
  bool moved = offset_ != dvec3(0);
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    const dmat3 axes(rest_world_[node]);
    const dvec3 away = carries[node] ? far_offset(rest_world_[node][3]) : dvec3(0);
    if (away == dvec3(0) || !std::isnormal(glm::determinant(axes))) continue;
    nodes_[node].origin = glm::inverse(axes) * away;
    nodes_[node].geometric[3] -= glm::dvec4(nodes_[node].origin / length_scale_, 0);
    moved = true;
  }
  if (moved) pose_at_rest();
  return offset_;
}

}  // namespace gg::fbx
