#include "greengames/workshop/internal/collider_edges.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/view/render/camera.hpp"

namespace gg::workshop {
namespace {

/// Adds half a circle, from `centre + side` through `centre + top`.
void add_arc(std::vector<Edge>& edges, vec3 centre, vec3 side, vec3 top) {
  constexpr int steps = 16;
  const auto at = [&](int step) {
    const float angle = std::numbers::pi_v<float> * step / steps;
    return centre + side * std::cos(angle) + top * std::sin(angle);
  };
  for (int step = 0; step < steps; ++step) edges.emplace_back(at(step), at(step + 1));
}

std::vector<Edge> capsule_edges(const Box& box) {
  const vec3 size = box.size();
  const float radius = std::min(std::max(size.x, size.z), size.y) / 2;
  const vec3 x(radius, 0, 0), y(0, radius, 0), z(0, 0, radius), rise(0, size.y / 2 - radius, 0);
  std::vector<Edge> edges;
  for (const float sign : {1.F, -1.F}) {
    const vec3 end = box.centre() + rise * sign;
    for (const vec3 side : {x, z}) {
      add_arc(edges, end, side, y * sign);
      edges.emplace_back(box.centre() + side * sign - rise, box.centre() + side * sign + rise);
    }
    add_arc(edges, end, x, z);
    add_arc(edges, end, x, -z);
  }
  return edges;
}

/// Two points share an edge where, seen along the line through them, all the others lie within less than half a turn.
bool is_hull_edge(std::span<const vec3> points, vec3 from, vec3 to, float tolerance) {
  const vec3 along = normalize_or(to - from, vec3(0));
  std::vector<vec3> around;
  for (const vec3 point : points) {
    const vec3 offset = point - from - along * glm::dot(point - from, along);
    if (glm::length(offset) > tolerance) around.push_back(glm::normalize(offset));
  }
  const auto leads = [&](vec3 first) {
    return std::ranges::all_of(around, [&](vec3 other) {
      const float sine = glm::dot(glm::cross(first, other), along);
      return sine > 1e-3F || (sine > -1e-3F && glm::dot(first, other) > 0);
    });
  };
  return around.empty() || std::ranges::any_of(around, leads);
}

std::vector<Edge> hull_edges(std::span<const vec3> points, float tolerance) {
  std::vector<Edge> edges;
  for (std::size_t a = 0; a < points.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      if (is_hull_edge(points, points[a], points[b], tolerance)) edges.emplace_back(points[a], points[b]);
    }
  }
  return edges;
}

}  // namespace

std::vector<Edge> collider_edges(const game::Collision& collision, const Box& box) {
  if (collision.type == game::CollisionType::none) return {};
  if (collision.type == game::CollisionType::capsule) return capsule_edges(box);
  std::vector<vec3> points = collision.points;
  if (collision.type == game::CollisionType::box) {
    for (int i = 0; i < 8; ++i) points.push_back(view::corner(box, i));
  }
  return hull_edges(points, box.diagonal() * 1e-5F);
}

}  // namespace gg::workshop
