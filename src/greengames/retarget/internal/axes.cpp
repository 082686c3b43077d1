// A limb is the direction from a bone to a child. Skeletons share their axes if most limbs have the same direction in
// their bone's own frame, whatever the rest pose. If they do not, the model is swung into the source's rest pose, from
// the top down: two limbs of a bone that are not in line fix its whole turn, and one fixes all but the twist, which is
// inherited. The turn that is then left between two bones is the change of axes.

#include <glm/gtc/quaternion.hpp>

#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

/// Directions within 20 degrees are the same one on bodies of different build.
constexpr float alike_cosine = 0.94F;

/// The unit direction from a bone to a child, in the world, in each skeleton.
struct Limb {
  vec3 own, other;
};

quat frame_of(vec3 first, vec3 second) {
  const vec3 across = glm::normalize(glm::cross(first, second));
  return glm::quat_cast(mat3(first, across, glm::cross(first, across)));
}

/// Adds to the turn of a bone's parent what makes the bone's limbs point as the source's do.
quat swing(const std::vector<Limb>& limbs, quat inherited) {
  if (limbs.empty()) return inherited;
  const Limb& first = limbs.front();
  for (const Limb& limb : limbs) {
    if (std::abs(glm::dot(first.own, limb.own)) < alike_cosine &&
        std::abs(glm::dot(first.other, limb.other)) < alike_cosine) {
      return frame_of(first.other, limb.other) * glm::conjugate(frame_of(first.own, limb.own));
    }
  }
  return quat(inherited * first.own, first.other) * inherited;
}

/// By pair, the limbs that start at it.
std::vector<std::vector<Limb>> find_limbs(std::span<const RestPair> pairs) {
  float longest = 0;
  for (const RestPair& pair : pairs) {
    if (pair.anchor != none)
      longest = std::max(longest, glm::distance(pair.own.translation, pairs[pair.anchor].own.translation));
  }
  std::vector<std::vector<Limb>> limbs(pairs.size());
  for (const RestPair& pair : pairs) {
    if (pair.anchor == none) continue;
    const RestPair& base = pairs[pair.anchor];
    const vec3 own = pair.own.translation - base.own.translation;
    const Limb limb{normalize_or(own, vec3(0)), normalize_or(pair.other.translation - base.other.translation, vec3(0))};
    if (glm::length(own) <= 1e-3F * longest || limb.other == vec3(0)) continue;
    limbs[pair.anchor].push_back(limb);
  }
  return limbs;
}

}  // namespace

bool share_axes(std::span<const RestPair> pairs) {
  const std::vector<std::vector<Limb>> limbs = find_limbs(pairs);
  int alike = 0, unlike = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (const Limb& limb : limbs[i]) {
      const float cosine = glm::dot(glm::conjugate(pairs[i].own.rotation) * limb.own,
                                    glm::conjugate(pairs[i].other.rotation) * limb.other);
      ++(cosine >= alike_cosine ? alike : unlike);
    }
  }
  return unlike < 2 || unlike <= alike;
}

std::vector<quat> find_axis_changes(std::span<const RestPair> pairs) {
  std::vector<quat> changes(pairs.size(), no_turn), swings;
  if (share_axes(pairs)) return changes;
  const std::vector<std::vector<Limb>> limbs = find_limbs(pairs);
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    swings.push_back(swing(limbs[i], pairs[i].anchor == none ? no_turn : swings[pairs[i].anchor]));
    changes[i] = glm::normalize(glm::conjugate(pairs[i].other.rotation) * swings[i] * pairs[i].own.rotation);
  }
  return changes;
}

}  // namespace gg::retarget
