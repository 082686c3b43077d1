#pragma once

#include <span>
#include <vector>

#include "greengames/anim/rig.hpp"

namespace gg::fit {

/// Poses a model's nodes from unpacked keys, so that the measure adds no error of its own.
class Poser {
 public:
  /// The rig must outlive the poser.
  explicit Poser(const anim::Rig& rig);

  /// Null is the rest pose.
  void play(const Clip* clip);
  /// Each node's world matrix, valid until the next call. Times must not fall between calls of `play`.
  [[nodiscard]] std::span<const anim::Affine> at(float seconds);

 private:
  const anim::Rig& rig_;
  const Clip* clip_ = nullptr;
  std::vector<std::size_t> next_keys_;
  anim::Pose pose_;
  std::vector<anim::Affine> world_;
};

/// A time in a clip, or the rest pose where `clip` is `none`.
struct Moment {
  int clip = none;
  float seconds = 0;
};

/// The rest pose, then about `count` moments shared equally between the clips, in playing order.
[[nodiscard]] std::vector<Moment> spread_moments(const Model& model, std::size_t count);

/// Each node's world matrix at each moment.
[[nodiscard]] std::vector<std::vector<anim::Affine>> poses_at(const Model& model, std::span<const Moment> moments);

[[nodiscard]] inline vec3 apply(const anim::Affine& matrix, vec3 point) {
  const vec4 wide(point, 1);
  return {glm::dot(matrix.rows[0], wide), glm::dot(matrix.rows[1], wide), glm::dot(matrix.rows[2], wide)};
}

/// The square of the farthest that any point of `box` lies apart under two matrices.
[[nodiscard]] float squared_gap(const anim::Affine& a, const anim::Affine& b, const Box& box);

}  // namespace gg::fit
