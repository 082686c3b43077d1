#include "greengames/fbx/internal/scene/transform.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "greengames/libm/libm.hpp"

namespace gg::fbx {
namespace {

constexpr std::array<std::string_view, channel_count> channel_names{
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "RotationPivot", "ScalingOffset", "ScalingPivot"};

/// By the `RotationOrder` property. Its last value, spheric XYZ, places a node as XYZ does.
constexpr std::array<RotationOrder, 6> orders{{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};

}  // namespace

std::optional<Channel> channel_called(std::string_view property) {
  const auto found = std::ranges::find(channel_names, property);
  if (found == channel_names.end()) return std::nullopt;
  return static_cast<Channel>(found - channel_names.begin());
}

dquat from_euler(dvec3 degrees, RotationOrder order) {
  dquat rotation(1, 0, 0, 0);
  for (const int axis : order) {
    if (degrees[axis] == 0) continue;
    rotation = libm::turn<dquat>(glm::dmat3(1)[axis], glm::radians(degrees[axis])) * rotation;
  }
  return rotation;
}

dvec3 to_euler(dquat rotation, RotationOrder order) {
  const auto [i, j, k] = order;
  const double parity = (i + 1) % 3 == j ? 1 : -1;
  const dmat3 m = glm::mat3_cast(rotation);
  const double cosine = libm::hypot(m[i][i], m[i][j]);
  const bool locked = cosine < 1e-8;  // The first and last axes coincide, so the first takes all.
  dvec3 angles;
  angles[i] = locked ? libm::atan2(-parity * m[k][j], m[j][j]) : libm::atan2(parity * m[j][k], m[k][k]);
  angles[j] = libm::atan2(-parity * m[i][k], cosine);
  angles[k] = locked ? 0 : libm::atan2(parity * m[i][j], m[i][i]);
  return glm::degrees(angles);
}

dquat turn_towards(dquat from, dquat to, double fraction) {
  if (glm::dot(from, to) < 0) to = -to;
  const double cosine = glm::dot(from, to);
  if (cosine > 1 - std::numeric_limits<double>::epsilon()) return from * (1 - fraction) + to * fraction;
  const double angle = libm::acos(cosine);
  return (libm::sin((1 - fraction) * angle) * from + libm::sin(fraction * angle) * to) / libm::sin(angle);
}

dmat4 Trs::matrix() const {
  dmat4 result = glm::mat4_cast(rotation);
  for (int axis = 0; axis < 3; ++axis) result[axis] *= scale[axis];
  result[3] = glm::dvec4(translation, 1);
  return result;
}

Placement::Placement(const Properties& node)
    : oriented(node.flag("RotationActive", true) && !node.flag("RotationSpaceForLimitOnly", false)) {
  for (std::size_t i = 0; i < channel_count; ++i) {
    channels[i] = node.vector(channel_names[i], neutral(static_cast<Channel>(i)));
  }
  const auto stated = static_cast<std::uint64_t>(node.integer("RotationOrder", 0));
  if (oriented && stated < orders.size()) order = orders[stated];
}

Trs Placement::combined() const {
  using enum Channel;
  const Placement& self = *this;
  dquat turn = from_euler(self[rotation], order);
  if (oriented && self[pre_rotation] != dvec3(0)) turn = from_euler(self[pre_rotation]) * turn;
  if (oriented && self[post_rotation] != dvec3(0)) turn = turn * glm::conjugate(from_euler(self[post_rotation]));
  const dvec3 arm = self[scaling_offset] + self[scaling_pivot] * (1.0 - self[scaling]) - self[rotation_pivot];
  return {self[translation] + self[rotation_offset] + self[rotation_pivot] + turn * arm, turn, self[scaling]};
}

dmat4 geometric_transform(const Properties& node) {
  return Trs{node.vector("GeometricTranslation", dvec3(0)), from_euler(node.vector("GeometricRotation", dvec3(0))),
             node.vector("GeometricScaling", dvec3(1))}
      .matrix();
}

}  // namespace gg::fbx
