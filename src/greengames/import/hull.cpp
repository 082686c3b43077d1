#include "greengames/import/hull.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "greengames/core/limits.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/import/asset.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

using Point = glm::dvec3;

/// A point nearer than this share of the diagonal to the hull so far adds nothing that a player could feel.
constexpr double least_gain = 1e-4;

struct Face {
  std::array<int, 3> corners;  ///< Anticlockwise from outside.
  Point normal;
  int farthest;  ///< The point that is farthest outside it.
  double distance;
};

/// Quickhull that always takes the farthest point next, so that it can stop at any count with a good fit.
class GrowingHull {
 public:
  GrowingHull(std::span<const vec3> points, double tolerance) : points_(points), tolerance_(tolerance) {}

  /// Starts as a triangle with two sides.
  void start(int a, int b, int c) { faces_ = {face(a, b, c), face(a, c, b)}; }

  /// The point that is farthest outside, or `none`.
  [[nodiscard]] int farthest() const {
    const Face& best = *std::ranges::max_element(faces_, {}, &Face::distance);
    return best.distance > tolerance_ ? best.farthest : none;
  }

  void add(int point) {
    std::set<std::pair<int, int>> edges;
    std::erase_if(faces_, [&](const Face& old) {
      if (height(old, point) <= tolerance_ * 1e-6) return false;
      for (int k = 0; k < 3; ++k) edges.emplace(old.corners[k], old.corners[(k + 1) % 3]);
      return true;
    });
    for (const auto& [from, to] : edges) {
      if (!edges.contains({to, from})) faces_.push_back(face(from, to, point));
    }
  }

 private:
  [[nodiscard]] double height(const Face& over, int point) const {
    return glm::dot(over.normal, Point(points_[point]) - Point(points_[over.corners[0]]));
  }

  [[nodiscard]] Face face(int a, int b, int c) const {
    const Point across = glm::cross(Point(points_[b]) - Point(points_[a]), Point(points_[c]) - Point(points_[a]));
    Face made{{a, b, c}, across / std::max(glm::length(across), 1e-300), none, 0};
    for (int point = 0; point < std::ssize(points_); ++point) {
      const double distance = height(made, point);
      if (distance <= made.distance) continue;
      made.farthest = point;
      made.distance = distance;
    }
    return made;
  }

  std::span<const vec3> points_;
  double tolerance_;
  std::vector<Face> faces_;
};

int best_point(std::span<const vec3> points, const auto& score) {
  return static_cast<int>(std::ranges::max_element(points, {}, score) - points.begin());
}

}  // namespace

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
    }
  }
  const int a = extremes[0];
  const Point origin = points[a];
  const int b = best_point(points, [&](Point point) { return glm::length(point - origin); });
  const auto area = [&](Point point) { return glm::length(glm::cross(Point(points[b]) - origin, point - origin)); };
  const int c = best_point(points, area);
  for (const int point : extremes) choose(point);
  for (const int point : {b, c}) choose(point);

  const double tolerance = box.diagonal() * least_gain;
  if (area(points[c]) > tolerance * box.diagonal()) {
    // A flat model borrows a point off its plane, so that its outline can grow as a pyramid's base.
    std::vector<vec3> solid(points.begin(), points.end());
    const Point normal = glm::normalize(glm::cross(Point(points[b]) - origin, Point(points[c]) - origin));
    const auto depth = [&](Point point) { return std::abs(glm::dot(point - origin, normal)); };
    int d = best_point(points, depth);
    if (depth(points[d]) > tolerance) {
      choose(d);
    } else {
      d = static_cast<int>(solid.size());
      solid.emplace_back(Point(points[a] + points[b] + points[c]) / 3.0 + normal * (box.diagonal() * 100.0));
    }
    GrowingHull hull(solid, tolerance);
    hull.start(a, b, c);
    hull.add(d);
    for (const int point : extremes) hull.add(point);
    for (std::size_t step = 0; step < 2 * most && chosen.size() < most; ++step) {
      const int point = hull.farthest();
      if (point == none || point == std::ssize(points)) break;
      hull.add(point);
      choose(point);
    }
  }
  while (chosen.size() < limits::min_hull_points) chosen.push_back((chosen.front() + chosen.back()) * 0.5F);
  return chosen;
}

game::Collision collision_of(const Asset& asset, game::CollisionType type) {
  if (type != game::CollisionType::hull) return {type};
  // The written file is what the validator measures the box on.
  Diagnostics log;
  const Model model = gltf::read(asset.bytes, {.file = asset.path, .clips = false, .images = false}, log);
  return {type, hull_points(posed_positions(model, world_pose(model)), limits::hull_points)};
}

}  // namespace gg::import
