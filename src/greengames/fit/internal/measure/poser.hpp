#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::fit {

/// Poses a model's nodes at rising times, for measuring. The measures decide bytes, so it uses only exactly rounded
/// arithmetic. It normalises rotations, as a reader of the quantised keys will.
class Poser {
 public:
  /// The nodes must outlive the poser. Where `wanted` marks some, with their ancestors, the others are not posed.
  explicit Poser(std::span<const Node> nodes, std::vector<bool> wanted = {});

  /// Null is the rest pose.
  void play(const Clip* clip);
  /// Each node's world matrix, valid until the next call. Times must not fall between calls of `play`.
  [[nodiscard]] std::span<const mat4> at(float seconds);

 private:
  std::span<const Node> nodes_;
  std::vector<bool> wanted_;
  const Clip* clip_ = nullptr;
  std::vector<std::size_t> next_keys_;
  std::vector<Transform> locals_;
  std::vector<mat4> world_;
};

/// A time in a clip, or the rest pose where `clip` is `none`.
struct Moment {
  int clip = none;
  float seconds = 0;
};

/// The rest pose, then about `count` moments shared equally between the clips, in playing order.
[[nodiscard]] std::vector<Moment> spread_moments(const Model& model, std::size_t count);

/// Each node's world matrix at each moment.
[[nodiscard]] std::vector<std::vector<mat4>> poses_at(const Model& model, std::span<const Moment> moments);

/// The square of the farthest that any point of `box` lies apart under two matrices.
[[nodiscard]] float squared_gap(const mat4& a, const mat4& b, const Box& box);

}  // namespace gg::fit
