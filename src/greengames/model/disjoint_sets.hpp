#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace gg {

/// Union-find over the numbers below `count`, each of which starts in a set of its own.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : links_(count) { std::iota(links_.begin(), links_.end(), 0U); }

  /// The member that stands for the set of `item`.
  [[nodiscard]] std::uint32_t leader(std::uint32_t item) {
    while (links_[item] != item) item = links_[item] = links_[links_[item]];
    return item;
  }

  /// Merges two sets, under the leader of `b`.
  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t target = leader(b);
    links_[leader(a)] = target;
  }

 private:
  std::vector<std::uint32_t> links_;
};

}  // namespace gg
