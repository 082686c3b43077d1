#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/model/math.hpp"

namespace gg {

/// A hierarchy of boxes over triangles whose vertices may move. Its searches name a triangle by its place in the list
/// that it was given, and pass over those that `accepts` does not.
class TriangleTree {
 public:
  struct Hit {
    std::uint32_t triangle = 0;
    vec3 shares{0};  ///< Of its corners.
    float distance = 0;
  };

  /// There is at least one triangle. `vertices` must live until the next `refit`.
  TriangleTree(std::span<const glm::uvec3> triangles, std::span<const vec3> vertices, const Host& host);

  void refit(std::span<const vec3> vertices);

  /// The distance from `point` to the nearest triangle, or to any that is within `enough`.
  /// `hint` is what an earlier call left in it, or zero, and is tried first.
  [[nodiscard]] float distance(vec3 point, float enough, std::uint32_t& hint) const;

  [[nodiscard]] std::optional<Hit> nearest(vec3 point, float reach, const auto& accepts) const {
    std::optional<Hit> best;
    float limit = reach * reach;
    search(
        limit, [&](const Box& box) { return squared_gap(point, box); },
        [&](std::uint32_t slot) {
          const Hit hit = nearest_on(slot, point);
          if (hit.distance < limit && accepts(hit.triangle)) limit = (best = hit)->distance;
        });
    if (best) best->distance = std::sqrt(best->distance);
    return best;
  }

  /// Along a ray of a unit direction, on either side of a triangle.
  [[nodiscard]] std::optional<Hit> first_hit(vec3 from, vec3 direction, float reach, const auto& accepts) const {
    constexpr float tiny = 1e-20F;
    const vec3 pace = 1.F / glm::mix(direction, vec3(tiny), glm::lessThan(glm::abs(direction), vec3(tiny)));
    const auto entry = [&](const Box& box) {
      const vec3 low = (box.min - from) * pace, high = (box.max - from) * pace, in = glm::min(low, high),
                 out = glm::max(low, high);
      const float enters = std::max(std::max(in.x, in.y), std::max(in.z, 0.F));
      return enters <= std::min(std::min(out.x, out.y), out.z) * 1.00001F ? enters
                                                                          : std::numeric_limits<float>::infinity();
    };
    std::optional<Hit> best;
    search(reach, entry, [&](std::uint32_t slot) {
      const Hit hit = crossing_of(slot, from, direction);
      if (hit.distance < reach && accepts(hit.triangle)) reach = (best = hit)->distance;
    });
    return best;
  }

 private:
  /// Box i has the children 2i and 2i + 1, which halve its run of triangles.
  struct Branch {
    std::uint32_t box;
    std::uint32_t first;
    std::uint32_t last;

    [[nodiscard]] bool is_leaf() const { return last - first <= 4; }
    [[nodiscard]] Branch left() const { return {2 * box, first, (first + last) / 2}; }
    [[nodiscard]] Branch right() const { return {2 * box + 1, (first + last) / 2, last}; }
  };
  struct Slot {
    glm::uvec3 corners;
    std::uint32_t triangle;
  };
  struct Centre {
    vec3 place;
    std::uint32_t triangle;
  };

  /// Visits the slots of every box whose `gap_to` is under `limit`, which visits may lower, the nearer boxes first. It
  /// gives up after `leaves`, since no box can part a fan of very many slivers.
  void search(const float& limit, const auto& gap_to, const auto& visit, std::size_t leaves = 1024) const {
    struct Waiting {
      Branch branch;
      float gap;
    };
    std::array<Waiting, 32> stack;  // NOLINT(cppcoreguidelines-pro-type-member-init): it is filled as it is used.
    stack[0] = {root(), 0};
    for (std::size_t size = 1; size > 0 && leaves > 0; --leaves) {
      auto [branch, gap] = stack[--size];
      while (gap < limit && !branch.is_leaf()) {
        Waiting near{branch.left(), gap_to(boxes_[branch.left().box])},
            far{branch.right(), gap_to(boxes_[branch.right().box])};
        if (far.gap < near.gap) std::swap(near, far);
        if (far.gap < limit) stack[size++] = far;
        branch = near.branch, gap = near.gap;
      }
      for (std::uint32_t slot = branch.first; gap < limit && slot < branch.last; ++slot) visit(slot);
    }
  }

  [[nodiscard]] static float squared_gap(vec3 point, const Box& box) {
    const vec3 gap = point - glm::clamp(point, box.min, box.max);
    return glm::dot(gap, gap);
  }
  [[nodiscard]] Branch root() const { return {1, 0, static_cast<std::uint32_t>(slots_.size())}; }
  static void sort(Branch branch, std::span<Centre> centres, const Host& host);
  void refit(Branch branch);
  /// With the square of the distance.
  [[nodiscard]] Hit nearest_on(std::uint32_t slot, vec3 point) const;
  /// Infinitely far where the ray misses.
  [[nodiscard]] Hit crossing_of(std::uint32_t slot, vec3 from, vec3 direction) const;

  std::vector<Slot> slots_;
  std::span<const vec3> vertices_;
  std::vector<Box> boxes_;
};

}  // namespace gg
