// The triangles are halved again and again at the median of their longest axis, so the tree is implicit in their order.
// When the vertices move, the order stays and only the boxes are made again. A search takes the nearer child first, and
// skips any box that is no nearer than the best triangle so far.

#include "greengames/model/triangle_tree.hpp"

namespace gg {
namespace {

float squared(vec3 vector) { return glm::dot(vector, vector); }

}  // namespace

TriangleTree::TriangleTree(std::span<const glm::uvec3> triangles, std::span<const vec3> vertices, const Host& host)
    : slots_(triangles.size()), boxes_(triangles.size() + 2) {
  std::vector<Centre> centres(triangles.size());
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const vec3 sum = vertices[triangles[i].x] + vertices[triangles[i].y] + vertices[triangles[i].z];
    centres[i] = {glm::any(glm::isnan(sum)) ? vec3(0) : sum, i};
  }
  sort(root(), centres, host);
  for (std::size_t i = 0; i < slots_.size(); ++i) slots_[i] = {triangles[centres[i].triangle], centres[i].triangle};
  refit(vertices);
}

void TriangleTree::sort(Branch branch, std::span<Centre> centres, const Host& host) {
  constexpr std::size_t least_shared = 20'000;
  const std::span run = centres.subspan(branch.first, branch.last - branch.first);
  if (branch.is_leaf()) {
    std::ranges::sort(run, {}, &Centre::triangle);
    return;
  }
  Box box;
  for (const Centre& centre : run) box.add(centre.place);
  const vec3 size = box.size();
  const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
  std::ranges::nth_element(
      run, run.begin() + (branch.left().last - branch.first), [&](const Centre& a, const Centre& b) {
        return a.place[axis] != b.place[axis] ? a.place[axis] < b.place[axis] : a.triangle < b.triangle;
      });
  const auto left = [&] { sort(branch.left(), centres, host); };
  const auto right = [&] { sort(branch.right(), centres, host); };
  if (run.size() >= least_shared) return host.both(left, right);
  left();
  right();
}

void TriangleTree::refit(std::span<const vec3> vertices) {
  vertices_ = vertices;
  refit(root());
}

void TriangleTree::refit(Branch branch) {
  Box box;
  if (branch.is_leaf()) {
    for (std::size_t i = branch.first; i < branch.last; ++i) {
      for (int k = 0; k < 3; ++k) box.add(vertices_[slots_[i].corners[k]]);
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

TriangleTree::Hit TriangleTree::nearest_on(std::uint32_t slot, vec3 point) const {
  const auto [indices, triangle] = slots_[slot];
  const std::array corners{vertices_[indices.x] - point, vertices_[indices.y] - point, vertices_[indices.z] - point};
  const vec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
  vec3 inside;
  for (int k = 0; k < 3; ++k) inside[k] = glm::dot(glm::cross(corners[(k + 1) % 3], corners[(k + 2) % 3]), normal);
  if (std::min({inside.x, inside.y, inside.z}) > 0 && squared(normal) > 0) {
    const float height = glm::dot(corners[0], normal);
    return {triangle, inside / (inside.x + inside.y + inside.z), height * height / squared(normal)};
  }
  Hit best{triangle, {1, 0, 0}, std::numeric_limits<float>::infinity()};
  for (int k = 0; k < 3; ++k) {
    const vec3 edge = corners[(k + 1) % 3] - corners[k];
    const float along = squared(edge) > 0 ? std::clamp(-glm::dot(corners[k], edge) / squared(edge), 0.F, 1.F) : 0;
    const float distance = squared(corners[k] + edge * along);
    if (!(distance < best.distance)) continue;
    best = {triangle, vec3(0), distance};
    best.shares[k] = 1 - along;
    best.shares[(k + 1) % 3] = along;
  }
  return best;
}

// Möller and Trumbore's test, a little lenient, so that no ray slips between two triangles.
TriangleTree::Hit TriangleTree::crossing_of(std::uint32_t slot, vec3 from, vec3 direction) const {
  constexpr float slack = 1e-4F;
  const auto [indices, triangle] = slots_[slot];
  const vec3 a = vertices_[indices.x], to_b = vertices_[indices.y] - a, to_c = vertices_[indices.z] - a;
  const vec3 across = glm::cross(direction, to_c), up = glm::cross(from - a, to_b);
  const vec3 solved =
      vec3(glm::dot(from - a, across), glm::dot(direction, up), glm::dot(to_c, up)) / glm::dot(to_b, across);
  const bool meets = solved.x >= -slack && solved.y >= -slack && solved.x + solved.y <= 1 + slack && solved.z >= 0;
  return {triangle, glm::max(vec3(1 - solved.x - solved.y, solved.x, solved.y), 0.F),
          meets ? solved.z : std::numeric_limits<float>::infinity()};
}

float TriangleTree::distance(vec3 point, float enough, std::uint32_t& hint) const {
  float best = nearest_on(hint, point).distance, limit = best > enough * enough ? best : 0;
  search(
      limit, [&](const Box& box) { return squared_gap(point, box); },
      [&](std::uint32_t slot) {
        const float found = nearest_on(slot, point).distance;
        if (!(found < best)) return;
        best = found;
        hint = slot;
        limit = best > enough * enough ? best : 0;
      },
      slots_.size());
  return std::sqrt(best);
}

}  // namespace gg
