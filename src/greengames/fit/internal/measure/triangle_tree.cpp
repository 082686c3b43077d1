// The triangles are halved again and again at the median of their longest axis, so the tree is implicit in their order.
// When the vertices move, the order stays and only the boxes are made again. A search takes the nearer child first, and
// skips any box that is no nearer than the best triangle so far.

#include "greengames/fit/internal/measure/triangle_tree.hpp"

#include <algorithm>
#include <tuple>

namespace gg::fit {
namespace {

float squared(vec3 vector) { return glm::dot(vector, vector); }

float squared_to_segment(vec3 point, vec3 a, vec3 b) {
  const float length = squared(b - a);
  return squared(point - glm::mix(a, b, length > 0 ? std::clamp(glm::dot(point - a, b - a) / length, 0.F, 1.F) : 0.F));
}

float squared_to_box(vec3 point, const Box& box) { return squared(point - glm::clamp(point, box.min, box.max)); }

}  // namespace

TriangleTree::TriangleTree(std::vector<glm::uvec3> triangles, std::span<const vec3> vertices)
    : triangles_(std::move(triangles)), vertices_(vertices), boxes_(2 * triangles_.size() + 2) {
  sort({1, 0, triangles_.size()});
  refit(vertices);
}

void TriangleTree::sort(Branch branch) {
  const std::span run(&triangles_[branch.first], branch.last - branch.first);
  const auto corners = [](glm::uvec3 t) { return std::tuple(t.x, t.y, t.z); };
  if (branch.is_leaf()) {
    std::ranges::sort(run, {}, corners);
    return;
  }
  Box box;
  for (const glm::uvec3 triangle : run) box.add(vertices_[triangle.x]);
  const vec3 size = box.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  std::ranges::nth_element(
      run, run.begin() + static_cast<std::ptrdiff_t>(branch.left().last - branch.first), {}, [&](glm::uvec3 t) {
        return std::pair(vertices_[t.x][axis] + vertices_[t.y][axis] + vertices_[t.z][axis], corners(t));
      });
  sort(branch.left());
  sort(branch.right());
}

void TriangleTree::refit(std::span<const vec3> vertices) {
  vertices_ = vertices;
  refit({1, 0, triangles_.size()});
}

void TriangleTree::refit(Branch branch) {
  Box box;
  if (branch.is_leaf()) {
    for (std::size_t i = branch.first; i < branch.last; ++i) {
      for (int k = 0; k < 3; ++k) box.add(vertices_[triangles_[i][k]]);
    }
  } else {
    for (const Branch child : {branch.left(), branch.right()}) {
      refit(child);
      box.add(boxes_[child.box].min);
      box.add(boxes_[child.box].max);
    }
  }
  boxes_[branch.box] = box;
}

float TriangleTree::squared_distance(vec3 point, std::size_t triangle) const {
  const vec3 a = vertices_[triangles_[triangle].x], b = vertices_[triangles_[triangle].y],
             c = vertices_[triangles_[triangle].z];
  const vec3 normal = glm::cross(b - a, c - a);
  const auto inside = [&](vec3 from, vec3 to) { return glm::dot(glm::cross(to - from, point - from), normal) > 0; };
  if (inside(a, b) && inside(b, c) && inside(c, a) && squared(normal) > 0) {
    const float height = glm::dot(point - a, normal);
    return height * height / squared(normal);
  }
  return std::min({squared_to_segment(point, a, b), squared_to_segment(point, b, c), squared_to_segment(point, c, a)});
}

void TriangleTree::search(Branch branch, vec3 point, float enough_squared, float& best_squared,
                          std::uint32_t& best) const {
  if (best_squared <= enough_squared || squared_to_box(point, boxes_[branch.box]) >= best_squared) return;
  if (branch.is_leaf()) {
    for (std::size_t i = branch.first; i < branch.last; ++i) {
      const float candidate = squared_distance(point, i);
      if (candidate >= best_squared) continue;
      best_squared = candidate;
      best = static_cast<std::uint32_t>(i);
    }
    return;
  }
  Branch near = branch.left(), far = branch.right();
  if (squared_to_box(point, boxes_[far.box]) < squared_to_box(point, boxes_[near.box])) std::swap(near, far);
  search(near, point, enough_squared, best_squared, best);
  search(far, point, enough_squared, best_squared, best);
}

float TriangleTree::distance(vec3 point, float enough, std::uint32_t& hint) const {
  float best_squared = squared_distance(point, hint);
  search({1, 0, triangles_.size()}, point, enough * enough, best_squared, hint);
  return std::sqrt(best_squared);
}

}  // namespace gg::fit
