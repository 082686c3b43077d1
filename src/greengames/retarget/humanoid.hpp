#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::retarget {

/// Each comes after the part that it hangs from. Those from `shoulder` on have a left and a right.
enum class BodyPart : std::uint8_t {
  hips,
  spine,
  neck,
  head,
  jaw,
  shoulder,
  upper_arm,
  lower_arm,
  hand,
  thumb,
  index,
  middle,
  ring,
  little,
  upper_leg,
  lower_leg,
  foot,
  toes,
  eye,
};
inline constexpr std::size_t body_part_count = static_cast<std::size_t>(BodyPart::eye) + 1;

/// The body's own. A part that has no sides counts as `left`.
enum class Side : std::uint8_t { left, right };
inline constexpr std::array both_sides{Side::left, Side::right};

[[nodiscard]] constexpr bool has_sides(BodyPart part) { return part >= BodyPart::shoulder; }
[[nodiscard]] constexpr bool is_finger(BodyPart part) { return part >= BodyPart::thumb && part <= BodyPart::little; }

/// Calls `visit(part, side)` for each part of a body, in order.
void for_each_part(const auto& visit) {
  for (std::size_t index = 0; index < body_part_count; ++index) {
    const auto part = static_cast<BodyPart>(index);
    visit(part, Side::left);
    if (has_sides(part)) visit(part, Side::right);
  }
}

/// The nodes of a model that are the parts of a two-legged body. Any may be missing.
class Humanoid {
 public:
  /// Goes by `Node::humanoid_bone` where the model states it. Otherwise it goes by names, as Mixamo, Unreal, Unity,
  /// Rigify, VRoid and 3ds Max's Biped give them, and by their Spanish equivalents.
  explicit Humanoid(const Model& model);

  /// From the hips outwards. Only the spine, the neck and fingers have more than one bone.
  [[nodiscard]] const std::vector<int>& chain(BodyPart part, Side side = Side::left) const {
    return chains_[static_cast<std::size_t>(part)][static_cast<std::size_t>(side)];
  }
  [[nodiscard]] std::vector<int>& chain(BodyPart part, Side side = Side::left) {
    return chains_[static_cast<std::size_t>(part)][static_cast<std::size_t>(side)];
  }

  /// The first of that chain, or `none`.
  [[nodiscard]] int bone(BodyPart part, Side side = Side::left) const {
    return chain(part, side).empty() ? none : chain(part, side).front();
  }

  [[nodiscard]] bool has_both(BodyPart part) const {
    return bone(part, Side::left) != none && bone(part, Side::right) != none;
  }
  [[nodiscard]] bool has_legs() const { return bone(BodyPart::hips) != none && has_both(BodyPart::upper_leg); }

 private:
  std::array<std::array<std::vector<int>, both_sides.size()>, body_part_count> chains_;
};

}  // namespace gg::retarget
