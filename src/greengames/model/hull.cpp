// Quickhull, which always adds the point that is farthest outside, so that it can stop at any count with a good fit.
// It starts from a large tetrahedron. Adding a point removes the triangles that it sees, and joins it to the edges left
// open. Each triangle lists the points above it; a new one need only test those of the two that met at its edge. Flat
// input borrows a point far off its plane, so that its outline grows as the base of a pyramid.

#include "greengames/model/hull.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>

#include "greengames/model/model.hpp"

namespace gg {
namespace {

using Point = glm::dvec3;
using Edge = std::pair<int, int>;

/// A point nearer than this share of the diagonal to the hull so far adds nothing that a player could feel.
constexpr double least_gain = 1e-4;

struct Triangle {
  std::array<int, 3> corners{};  ///< Anticlockwise from outside.
  Point normal{0};
  double area = 0;
  std::vector<int> above;  ///< In rising order.
  int farthest = none;     ///< Of those.
  double distance = 0;

  [[nodiscard]] Edge edge(int k) const { return {corners[k], corners[(k + 1) % 3]}; }
};

int best_point(std::span<const vec3> points, const auto& score) {
  return static_cast<int>(std::ranges::max_element(points, {}, score) - points.begin());
}

class GrowingHull {
 public:
  /// The first corners: two for a line, three for a plane, or four. A line never grows.
  std::vector<int> seeds;

  GrowingHull(std::span<const vec3> points, double tolerance)
      : points_(points.begin(), points.end()), given_(static_cast<int>(points.size())), tolerance_(tolerance) {
    const int a = best_point(points, [](vec3 point) { return -point.x; });
    const Point origin = points[a];
    const int b = best_point(points, [&](Point point) { return glm::length(point - origin); });
    const auto across = [&](Point point) { return glm::cross(Point(points[b]) - origin, point - origin); };
    const int c = best_point(points, [&](Point point) { return glm::length(across(point)); });
    const double length = glm::length(Point(points[b]) - origin);
    seeds = {a, b};
    if (!(glm::length(across(points[c])) > tolerance * length)) return;

    seeds.push_back(c);
    const Point normal = glm::normalize(across(points[c]));
    const auto depth = [&](Point point) { return std::abs(glm::dot(point - origin, normal)); };
    if (const int d = best_point(points, depth); depth(points[d]) > tolerance) {
      seeds.push_back(d);
    } else {
      points_.push_back(Point(points[a] + points[b] + points[c]) / 3.0 + normal * (length * 100));
    }
    std::vector<int> all(given_);
    std::iota(all.begin(), all.end(), 0);
    add_triangle({a, b, c}, all);
    add_triangle({a, c, b}, all);
    for (Triangle& side : triangles_) side.above = all;  // Those in their plane may be outside too.
    add(seeds.size() == 4 ? seeds[3] : given_);
  }

  /// The point that is farthest outside, or `none`.
  [[nodiscard]] int farthest() const {
    const auto best = std::ranges::max_element(alive_, {}, [&](int t) { return triangles_[t].distance; });
    return best != alive_.end() && triangles_[*best].distance > tolerance_ ? triangles_[*best].farthest : none;
  }

  void add(int point) {
    std::map<Edge, int> opened;
    std::erase_if(alive_, [&](int t) {
      if (!is_above(triangles_[t], point)) return false;
      for (int k = 0; k < 3; ++k) opened[triangles_[t].edge(k)] = t;
      return true;
    });
    for (const auto& [edge, gone] : opened) {
      if (opened.contains({edge.second, edge.first})) continue;
      std::vector<int> candidates;
      std::ranges::set_union(triangles_[gone].above, triangles_[neighbour(edge)].above, std::back_inserter(candidates));
      add_triangle({edge.first, edge.second, point}, candidates);
    }
    for (const auto& [edge, gone] : opened) triangles_[gone].above = std::vector<int>();
  }

  /// From the largest triangle down, each that is in no face yet starts one, which spreads over its plane.
  [[nodiscard]] ConvexHull faces() const {
    ConvexHull hull;
    std::vector<int> by_area = alive_, face_of(triangles_.size(), none);
    std::ranges::stable_sort(by_area, {}, [&](int t) { return -triangles_[t].area; });
    for (const int first : by_area) {
      if (face_of[first] != none) continue;
      const Triangle& base = triangles_[first];
      const auto is_in_plane = [&](int corner) { return std::abs(height(base, corner)) <= tolerance_; };
      if (seeds.size() == 4) hull.planes.emplace_back(base.normal, -glm::dot(base.normal, points_[base.corners[0]]));
      std::vector<int> face{first};
      face_of[first] = first;
      for (std::size_t side = 0; side < 3 * face.size(); ++side) {
        const Edge edge = triangles_[face[side / 3]].edge(static_cast<int>(side % 3));
        const int next = neighbour(edge);
        if (face_of[next] != none) continue;
        if (glm::dot(triangles_[next].normal, base.normal) > 0 &&
            std::ranges::all_of(triangles_[next].corners, is_in_plane)) {
          face_of[next] = first;
          face.push_back(next);
        }
      }
    }
    for (const int t : alive_) {
      for (int k = 0; k < 3; ++k) {
        const auto [from, to] = triangles_[t].edge(k);
        if (from < to && to < given_ && face_of[t] != face_of[neighbour({from, to})])
          hull.edges.emplace_back(points_[from], points_[to]);
      }
    }
    return hull;
  }

 private:
  [[nodiscard]] double height(const Triangle& over, int point) const {
    return glm::dot(over.normal, points_[point] - points_[over.corners[0]]);
  }

  [[nodiscard]] bool is_above(const Triangle& over, int point) const { return height(over, point) > tolerance_ * 1e-6; }

  [[nodiscard]] int neighbour(Edge edge) const { return owners_.at({edge.second, edge.first}); }

  void add_triangle(std::array<int, 3> corners, const std::vector<int>& candidates) {
    const auto [a, b, c] = corners;
    const Point across = glm::cross(points_[b] - points_[a], points_[c] - points_[a]);
    Triangle made{corners, across / std::max(glm::length(across), 1e-300), glm::length(across) / 2};
    for (const int point : candidates) {
      if (!is_above(made, point)) continue;
      made.above.push_back(point);
      if (height(made, point) <= made.distance) continue;
      made.farthest = point;
      made.distance = height(made, point);
    }
    alive_.push_back(static_cast<int>(triangles_.size()));
    for (int k = 0; k < 3; ++k) owners_[made.edge(k)] = alive_.back();
    triangles_.push_back(std::move(made));
  }

  std::vector<Point> points_;
  int given_;  ///< The borrowed point comes after these.
  double tolerance_;
  std::vector<Triangle> triangles_;
  std::vector<int> alive_;
  std::map<Edge, int> owners_;  ///< The latest triangle to have each edge.
};

}  // namespace

ConvexHull convex_hull(std::span<const vec3> points, float tolerance, std::size_t most_faces) {
  if (points.empty()) return {};
  GrowingHull growing(points, tolerance);
  if (growing.seeds.size() == 2) {
    const vec3 end = points[growing.seeds[1]];
    return {.edges = {{points[best_point(points, [&](vec3 point) { return glm::distance(point, end); })], end}}};
  }
  for (std::size_t corners = 4; growing.farthest() != none; ++corners) {
    if (corners / 2 > most_faces) return {};  // A solid has fewer than two corners for each face.
    growing.add(growing.farthest());
  }
  ConvexHull hull = growing.faces();
  return hull.planes.size() > most_faces ? ConvexHull() : hull;
}

std::vector<vec3> hull_points(std::span<const vec3> points, std::size_t most) {
  std::vector<vec3> chosen;
  const auto choose = [&](int point) {
    if (!std::ranges::contains(chosen, points[point])) chosen.push_back(points[point]);
  };
  // The extremes along each axis keep the hull's box the model's, so that it stands on the ground.
  std::vector<int> extremes;
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float sign : {-1.0F, 1.0F}) {
      extremes.push_back(best_point(points, [&](vec3 point) { return point[axis] * sign; }));
      box.add(points[extremes.back()]);
      choose(extremes.back());
    }
  }
  GrowingHull hull(points, box.diagonal() * least_gain);
  for (const int point : hull.seeds) choose(point);
  for (const int point : extremes) hull.add(point);
  for (std::size_t step = 0; step < 2 * most && chosen.size() < most; ++step) {
    const int point = hull.farthest();
    if (point == none) break;
    hull.add(point);
    choose(point);
  }
  while (chosen.size() < 4) chosen.push_back((chosen.front() + chosen.back()) * 0.5F);
  return chosen;
}

}  // namespace gg
