#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg::fit {

/// A hierarchy of boxes over triangles whose vertices may move.
class TriangleTree {
 public:
  /// There is at least one triangle. `vertices` must live until the next `refit`.
  TriangleTree(std::vector<glm::uvec3> triangles, std::span<const vec3> vertices);

  void refit(std::span<const vec3> vertices);

  /// The distance from `point` to the nearest triangle, or to any that is within `enough`.
  /// `hint` is a triangle to try first, and becomes the one found.
  [[nodiscard]] float distance(vec3 point, float enough, std::uint32_t& hint) const;

 private:
  /// Box i has the children 2i and 2i + 1, which halve its run of triangles.
  struct Branch {
    std::size_t box;
    std::size_t first;
    std::size_t last;

    [[nodiscard]] bool is_leaf() const { return last - first <= 4; }
    [[nodiscard]] Branch left() const { return {2 * box, first, (first + last) / 2}; }
    [[nodiscard]] Branch right() const { return {2 * box + 1, (first + last) / 2, last}; }
  };

  void sort(Branch branch);
  void refit(Branch branch);
  void search(Branch branch, vec3 point, float enough_squared, float& best_squared, std::uint32_t& best) const;
  [[nodiscard]] float squared_distance(vec3 point, std::size_t triangle) const;

  std::vector<glm::uvec3> triangles_;
  std::span<const vec3> vertices_;
  std::vector<Box> boxes_;
};

}  // namespace gg::fit
