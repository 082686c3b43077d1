#include "greengames/model/influences.hpp"

#include <utility>

namespace gg {

void Influences::add(std::uint16_t joint, float weight) {
  if (!(weight > 0)) return;
  int weakest = 0;
  for (int k = 0; k < 4; ++k) {
    if (joints[k] == joint && weights[k] > 0) {
      weights[k] += weight;
      return;
    }
    if (weights[k] < weights[weakest]) weakest = k;
  }
  if (weight > weights[weakest]) {
    joints[weakest] = joint;
    weights[weakest] = weight;
  }
}

bool Influences::normalize() {
  for (int k = 1; k < 4; ++k) {
    for (int at = k; at > 0 && weights[at] > weights[at - 1]; --at) {
      std::swap(weights[at], weights[at - 1]);
      std::swap(joints[at], joints[at - 1]);
    }
  }
  const float sum = weights.x + weights.y + weights.z + weights.w;
  if (!(sum > 0)) return false;
  // Leaving a rounding error alone keeps quantised weights on their grid. glTF allows less of one in a lone weight.
  if (std::abs(sum - 1) > 3e-7F || weights.y == 0) weights /= sum;
  return true;
}

}  // namespace gg
