#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg {

/// The cells from `low` up to but not including `high`.
struct CellBox {
  glm::ivec3 low{0};
  glm::ivec3 high{0};
};

/// A grid over a surface, which tells how much empty space a shape would fill.
class Hollows {
 public:
  /// An empty cell costs 1 to fill, or this where it is farther than the tolerance from any solid one.
  static constexpr std::int64_t deep_cost = 1 << 20;

  Hollows(std::span<const vec3> corners, float tolerance);

  [[nodiscard]] CellBox whole() const { return {glm::ivec3(0), size_}; }
  [[nodiscard]] bool is_solid(glm::ivec3 cell) const { return solid_[index_of(cell)]; }
  /// Where cells `at - 1` and `at` meet along an axis.
  [[nodiscard]] float boundary(int axis, int at) const { return origin_[axis] + side_ * static_cast<float>(at); }
  /// Of a column's cells from `low` up to `high`.
  [[nodiscard]] std::int64_t cost_of_column(int x, int z, int low, int high) const;
  /// Of the convex hull of some points.
  [[nodiscard]] std::int64_t cost_of_hull(std::span<const vec3> points) const;

 private:
  [[nodiscard]] std::size_t index_of(glm::ivec3 cell) const {
    return (static_cast<std::size_t>(cell.z) * size_.x + cell.x) * size_.y + cell.y;
  }
  [[nodiscard]] glm::ivec3 cell_at(vec3 point) const;
  void mark_surface(std::span<const vec3> corners);
  void fill_inside();
  void sum_costs(float tolerance);

  vec3 origin_{0};
  float side_ = 1;
  glm::ivec3 size_{1};
  std::vector<bool> solid_;
  std::vector<std::int64_t> sums_;  ///< For each cell, the cost of it and of those below it.
};

/// Calls `visit` with each cell.
void for_each_cell(const CellBox& box, const auto& visit) {
  for (int z = box.low.z; z < box.high.z; ++z) {
    for (int x = box.low.x; x < box.high.x; ++x) {
      for (int y = box.low.y; y < box.high.y; ++y) visit(glm::ivec3(x, y, z));
    }
  }
}

}  // namespace gg
