#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::anim {

/// The order in which one instance's world matrices are made. A child has to wait for its parent, so several chains
/// of nodes are followed side by side, each keeping its last matrix in a register.
struct Schedule {
  static constexpr std::size_t chains = 4;
  /// Nodes are taken this many at a time, so that their local matrices fit on the stack.
  static constexpr int batch_size = 128;
  /// As a parent: the node that the chain took in the round before.
  static constexpr int carried = -2;

  struct Link {
    int node = none;  ///< `none` where the chain has nothing to do.
    int parent = none;
    int local = 0;  ///< Its `local_offset`.
  };
  using Round = std::array<Link, chains>;

  /// Local matrices are stored by blocks of 16 nodes, with each block's rows this many floats apart.
  static constexpr int local_row_stride = 64;
  /// Where a node's first row is among a batch's local matrices, in the order that transposing vectors leaves them.
  [[nodiscard]] static constexpr int local_offset(int node) {
    return node % batch_size / 16 * 3 * local_row_stride + node % 4 * 16 + node % 16 / 4 * 4;
  }

  explicit Schedule(std::span<const int> parents);

  std::vector<std::vector<Round>> batches;
};

}  // namespace gg::anim
