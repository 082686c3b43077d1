#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::fit {

using Poses = std::vector<std::vector<mat4>>;

/// Poses a model's nodes at rising times, for measuring. The measures decide bytes, so it uses only exactly rounded
/// arithmetic. It normalises rotations, as a reader of the quantised keys will.
class Poser {
 public:
  /// Nodes and tracks must outlive the poser. Where `wanted` marks some nodes, with their ancestors, the others are not
  /// posed.
  Poser(std::span<const Node> nodes, std::span<const Track> tracks, std::vector<bool> wanted = {});

  /// Each node's world matrix, valid until the next call. Times must not fall.
  [[nodiscard]] std::span<const mat4> at(float seconds);

 private:
  std::span<const Node> nodes_;
  std::span<const Track> tracks_;
  std::vector<bool> wanted_;
  std::vector<std::size_t> next_keys_;
  std::vector<Transform> locals_;
  std::vector<mat4> world_;
};

/// Each node's world matrix at rest, then at about `count` moments shared equally between the clips, in playing order.
/// The moments depend only on the clips' lengths.
[[nodiscard]] Poses spread_poses(const Model& model, std::size_t count);

/// Each node's world matrix at rest, but with the nodes that only a clip makes large enough to see at their largest.
[[nodiscard]] std::vector<mat4> fullest_pose(const Model& model);

/// The square of the farthest that any point of `box` lies apart under two matrices.
[[nodiscard]] float squared_gap(const mat4& a, const mat4& b, const Box& box);

}  // namespace gg::fit
