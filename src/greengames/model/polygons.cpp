// A polygon is projected along the largest component of its normal, and cut up by ear clipping: a convex corner whose
// triangle holds no other corner is removed, until three are left. Only corners that are not convex can lie in such a
// triangle, so only those are tested, and only within the triangle's range of X.

#include "greengames/model/polygons.hpp"

#include <algorithm>
#include <utility>

namespace gg {
namespace {

using glm::dvec2;
using glm::dvec3;

/// Positive where a, b, c turn anticlockwise.
double turn(dvec2 a, dvec2 b, dvec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

/// Cuts triangles ("ears") off an anticlockwise outline until none is left.
class EarClipper {
 public:
  explicit EarClipper(const std::vector<dvec2>& outline) {
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t i = 0; i < count; ++i) ring_.push_back({outline[i], (i + count - 1) % count, (i + 1) % count});
    for (std::uint32_t i = 0; i < count; ++i) {
      if (turn_at(i) <= 0) dents_.push_back(i);
    }
    std::ranges::sort(dents_, {}, [&](std::uint32_t i) { return std::pair(ring_[i].at.x, i); });
  }

  void clip(std::uint32_t first_corner, std::vector<std::uint32_t>& corners, const Spend& spend) {
    std::uint32_t tip = 1;
    for (std::size_t left = ring_.size(), misses = 0; left >= 3;) {
      const Vertex vertex = ring_[tip];
      // An outline that crosses itself may have no ear. Then any convex corner will do, and at last any corner.
      const bool cut = left == 3 || misses >= 2 * left || (turn_at(tip) > 0 && (misses >= left || is_empty(tip)));
      if (++steps_ > 4096) spend(std::exchange(steps_, 0));
      if (!cut) {
        ++misses;
        tip = vertex.next;
        continue;
      }
      corners.insert(corners.end(), {first_corner + vertex.previous, first_corner + tip, first_corner + vertex.next});
      ring_[vertex.previous].next = vertex.next;
      ring_[vertex.next].previous = vertex.previous;
      ring_[tip].clipped = true;
      tip = ring_[vertex.next].next;  // Skipping one avoids a fan of slivers.
      misses = 0;
      --left;
    }
  }

 private:
  struct Vertex {
    dvec2 at;
    std::uint32_t previous, next;
    bool clipped = false;
  };

  [[nodiscard]] double turn_at(std::uint32_t i) const {
    return turn(ring_[ring_[i].previous].at, ring_[i].at, ring_[ring_[i].next].at);
  }

  /// If anything reaches into a triangle, a dent does.
  bool is_empty(std::uint32_t tip) {
    const dvec2 a = ring_[ring_[tip].previous].at, b = ring_[tip].at, c = ring_[ring_[tip].next].at;
    const auto [least, most] = std::minmax({a.x, b.x, c.x});
    auto dent = std::ranges::lower_bound(dents_, least, {}, [&](std::uint32_t i) { return ring_[i].at.x; });
    for (; dent != dents_.end() && ring_[*dent].at.x <= most; ++dent, ++steps_) {
      const dvec2 p = ring_[*dent].at;
      if (ring_[*dent].clipped || p == a || p == b || p == c) continue;
      if (turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
    }
    return true;
  }

  std::vector<Vertex> ring_;
  std::vector<std::uint32_t> dents_;  ///< The corners that are not convex, by X.
  std::size_t steps_ = 0;
};

}  // namespace

dvec3 area_vector(std::span<const dvec3> polygon) {
  dvec3 sum(0);
  for (std::size_t i = 2; i < polygon.size(); ++i)
    sum += glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
  return sum;
}

void triangulate(std::span<const dvec3> polygon, std::uint32_t first, std::vector<std::uint32_t>& corners,
                 const Spend& spend) {
  if (polygon.size() == 3) corners.insert(corners.end(), {first, first + 1, first + 2});
  if (polygon.size() <= 3) return;
  const dvec3 normal = area_vector(polygon);

  if (polygon.size() == 4) {  // Split from the first corner, as authoring tools do, unless that folds a triangle over.
    const dvec3 diagonal = polygon[2] - polygon[0];
    const bool folds = glm::dot(glm::cross(polygon[1] - polygon[0], diagonal), normal) <= 0 ||
                       glm::dot(glm::cross(diagonal, polygon[3] - polygon[0]), normal) <= 0;
    const std::uint32_t start = folds ? 1 : 0;
    for (const std::uint32_t k : {0U, 1U, 2U, 0U, 2U, 3U}) corners.push_back(first + (start + k) % 4);
    return;
  }

  const dvec3 size = glm::abs(normal);
  if (!std::isfinite(size.x + size.y + size.z)) return;
  const int facing = size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
  std::vector<dvec2> outline;
  outline.reserve(polygon.size());
  for (const dvec3& point : polygon)
    outline.emplace_back(point[(facing + 1) % 3], point[(facing + 2) % 3] * (normal[facing] < 0 ? -1 : 1));
  EarClipper(outline).clip(first, corners, spend);
}

}  // namespace gg
