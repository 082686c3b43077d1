#include <algorithm>
#include <cmath>
#include <numbers>

#include "greengames/model/hull.hpp"
#include "greengames/workshop/internal/viewport.hpp"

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

}  // namespace

std::vector<Edge> collider_edges(const game::Collision& collision, const Box& box) {
  if (collision.type == game::CollisionType::none) return {};
  if (collision.type == game::CollisionType::capsule) return capsule_edges(box);
  const float tolerance = box.diagonal() * 1e-5F;
  if (tolerance <= 0) return {};
  if (collision.type == game::CollisionType::box) return convex_hull(corners_of(box), tolerance).edges;
  std::vector<Edge> edges = convex_hull(collision.points, tolerance).edges;
  for (const std::vector<vec3>& part : collision.parts) edges.append_range(convex_hull(part, tolerance).edges);
  return edges;
}

}  // namespace gg::workshop
