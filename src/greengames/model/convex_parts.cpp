// The surface is put in a grid, whose empty cells are deep where they are far from it. A part is a box of cells, and
// the hull of the triangles within it. The part whose hull fills the most deep cells is cut in two along an axis, until
// none fills any. Cuts are compared by the 18-sided solid around each half, which is far quicker to find than a hull.
// So a doorway is cut along its jambs, while the notches of stairs are shallow, and become a ramp.
//
// Cutting leaves more parts than needed. Those whose joint hull fills no deep cell are joined again, and then those
// that fill the fewest, until they are few enough.

#include "greengames/model/convex_parts.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "greengames/model/hull.hpp"
#include "greengames/model/internal/hollows.hpp"

namespace gg {
namespace {

constexpr std::size_t cuts_per_part = 3;

using Polygon = std::vector<vec3>;

struct ConvexPart {
  CellBox cells;
  std::vector<Polygon> polygons;
  std::vector<vec3> points;
  std::int64_t cost = 0;
  bool is_final = false;
};

/// The least and the most that some cells reach along nine directions.
struct Bounds {
  static constexpr std::array<glm::ivec3, 9> directions{
      {{1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, -1}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}, {0, 1, 1}, {0, 1, -1}}};
  static constexpr int far = 1 << 20;

  std::array<int, 9> least{far, far, far, far, far, far, far, far, far};
  std::array<int, 9> most{-far, -far, -far, -far, -far, -far, -far, -far, -far};

  [[nodiscard]] static int along(std::size_t d, glm::ivec3 cell) {
    return directions[d].x * cell.x + directions[d].y * cell.y + directions[d].z * cell.z;
  }
  [[nodiscard]] bool empty() const { return least[0] > most[0]; }

  void add(glm::ivec3 cell) {
    for (std::size_t d = 0; d < directions.size(); ++d) {
      least[d] = std::min(least[d], along(d, cell));
      most[d] = std::max(most[d], along(d, cell));
    }
  }

  void add(const Bounds& other) {
    for (std::size_t d = 0; d < directions.size(); ++d) {
      least[d] = std::min(least[d], other.least[d]);
      most[d] = std::max(most[d], other.most[d]);
    }
  }

  [[nodiscard]] std::int64_t cost(const Hollows& hollows) const {
    std::int64_t sum = 0;
    for_each_cell({{least[0], 0, least[1]}, {most[0] + 1, 1, most[1] + 1}}, [&](glm::ivec3 column) {
      int low = -far, high = far;
      for (std::size_t d = 2; d < directions.size(); ++d) {
        const int at = along(d, column);
        if (directions[d].y == 0 && (at < least[d] || at > most[d])) return;
        if (directions[d].y == 0) continue;
        low = std::max(low, least[d] - at);
        high = std::min(high, most[d] - at);
      }
      sum += hollows.cost_of_column(column.x, column.z, low, high + 1);
    });
    return sum;
  }
};

struct Cut {
  int axis = -1;
  int at = 0;
};

Cut best_cut(const Hollows& hollows, const CellBox& cells) {
  std::array<std::vector<Bounds>, 3> slabs;
  for (int axis = 0; axis < 3; ++axis) slabs[axis].resize(cells.high[axis] - cells.low[axis]);
  for_each_cell(cells, [&](glm::ivec3 cell) {
    for (int axis = 0; axis < 3 && hollows.is_solid(cell); ++axis) slabs[axis][cell[axis] - cells.low[axis]].add(cell);
  });
  Cut best;
  std::int64_t least = std::numeric_limits<std::int64_t>::max();
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<Bounds> after = slabs[axis];
    for (std::size_t i = after.size() - 1; i > 0; --i) after[i - 1].add(after[i]);
    Bounds before;
    for (int i = 1; i < std::ssize(after); ++i) {
      before.add(slabs[axis][i - 1]);
      if (before.empty() || after[i].empty()) continue;
      // No single cut gains anything on a ring of walls, so an even one is favoured: the next will gain.
      const std::int64_t one = before.cost(hollows), other = after[i].cost(hollows);
      const std::int64_t cost = one + other + std::max(one, other) / 8;
      if (cost < least) best = {axis, cells.low[axis] + i};
      least = std::min(least, cost);
    }
  }
  return best;
}

/// Adds what lies of a polygon on each side of a plane.
void cut_polygon(const Polygon& polygon, int axis, float at, std::array<ConvexPart, 2>& halves) {
  std::array<Polygon, 2> pieces;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const vec3 from = polygon[i], to = polygon[(i + 1) % polygon.size()];
    pieces[from[axis] < at ? 0 : 1].push_back(from);
    if ((from[axis] < at) == (to[axis] < at)) continue;
    vec3 crossing = glm::mix(from, to, (at - from[axis]) / (to[axis] - from[axis]));
    crossing[axis] = at;
    for (Polygon& piece : pieces) piece.push_back(crossing);
  }
  for (std::size_t side = 0; side < 2; ++side) {
    if (!pieces[side].empty()) halves[side].polygons.push_back(std::move(pieces[side]));
  }
}

class Decomposer {
 public:
  Decomposer(std::span<const vec3> corners, const PartLimits& most) : hollows_(corners, most.tolerance), most_(most) {
    ConvexPart all{hollows_.whole()};
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3)
      all.polygons.push_back({corners[i], corners[i + 1], corners[i + 2]});
    add(std::move(all));
  }

  std::vector<std::vector<vec3>> run() {
    while (parts_.size() < cuts_per_part * most_.parts && cut_worst()) {
    }
    while (join_best()) {
    }
    std::vector<std::vector<vec3>> hulls;
    for (ConvexPart& part : parts_) {
      if (!part.points.empty()) hulls.push_back(std::move(part.points));
    }
    return hulls;
  }

 private:
  void wrap(ConvexPart& part, std::span<const vec3> points) const {
    part.points = hull_points(points, most_.points);
    part.cost = hollows_.cost_of_hull(part.points);
  }

  void add(ConvexPart part) {
    std::vector<vec3> points;
    for (const Polygon& polygon : part.polygons) points.append_range(polygon);
    if (points.empty()) return;
    wrap(part, points);
    parts_.push_back(std::move(part));
  }

  bool cut_worst() {
    const auto cost_to_cut = [](const ConvexPart& part) { return part.is_final ? 0 : part.cost; };
    const auto worst = std::ranges::max_element(parts_, {}, cost_to_cut);
    if (worst == parts_.end() || cost_to_cut(*worst) < Hollows::deep_cost) return false;
    const auto [axis, at] = best_cut(hollows_, worst->cells);
    worst->is_final = true;
    if (axis < 0) return true;
    std::array<ConvexPart, 2> halves{{{worst->cells}, {worst->cells}}};
    halves[0].cells.high[axis] = halves[1].cells.low[axis] = at;
    for (const Polygon& polygon : worst->polygons) cut_polygon(polygon, axis, hollows_.boundary(axis, at), halves);
    parts_.erase(worst);
    for (ConvexPart& half : halves) add(std::move(half));
    return true;
  }

  /// A part that has been joined keeps its place in the list, with no points.
  bool join_best() {
    std::pair<std::size_t, std::size_t> best;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    std::size_t left = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      if (parts_[i].points.empty()) continue;
      ++left;
      for (std::size_t j = 0; j < i; ++j) {
        if (parts_[j].points.empty()) continue;
        const std::int64_t added = joined(i, j).cost - parts_[i].cost - parts_[j].cost;
        if (added < least) best = {i, j};
        least = std::min(least, added);
      }
    }
    if (left < 2 || (left <= most_.parts && least >= Hollows::deep_cost / 2)) return false;
    parts_[best.first].points.clear();
    parts_[best.second].points.clear();
    parts_.push_back(joins_.at(best));
    return true;
  }

  const ConvexPart& joined(std::size_t i, std::size_t j) {
    const auto [entry, is_new] = joins_.try_emplace({i, j});
    if (is_new) {
      std::vector<vec3> points = parts_[i].points;
      points.append_range(parts_[j].points);
      wrap(entry->second, points);
    }
    return entry->second;
  }

  Hollows hollows_;
  PartLimits most_;
  std::vector<ConvexPart> parts_;
  std::map<std::pair<std::size_t, std::size_t>, ConvexPart> joins_;
};

}  // namespace

std::vector<std::vector<vec3>> convex_parts(std::span<const vec3> corners, const PartLimits& most) {
  return corners.size() < 3 ? std::vector<std::vector<vec3>>() : Decomposer(corners, most).run();
}

}  // namespace gg
