#include "greengames/model/internal/hollows.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "greengames/model/hull.hpp"

namespace gg {

Hollows::Hollows(std::span<const vec3> corners, float tolerance) {
  constexpr float most_cells_along = 64;
  Box box;
  for (const vec3 corner : corners) box.add(corner);
  const vec3 sides = box.size();
  side_ = std::max({sides.x, sides.y, sides.z, 1e-20F}) / (most_cells_along - 0.5F);
  size_ = glm::ivec3(sides / side_) + 1;
  origin_ = box.centre() - vec3(size_) * (side_ / 2);
  solid_.resize(index_of(size_ - 1) + 1);
  mark_surface(corners);
  fill_inside();
  sum_costs(tolerance);
}

glm::ivec3 Hollows::cell_at(vec3 point) const {
  return glm::ivec3(glm::clamp((point - origin_) / side_, vec3(0), vec3(size_ - 1)));
}

void Hollows::mark_surface(std::span<const vec3> corners) {
  const auto steps_along = [&](float length) { return 1 + static_cast<int>(length / side_ * 2); };
  for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
    // Lines from the corner that faces the shortest side, so that a sliver takes few.
    std::array at{corners[i], corners[i + 1], corners[i + 2]};
    while (glm::distance(at[1], at[2]) > std::min(glm::distance(at[0], at[1]), glm::distance(at[0], at[2]))) {
      std::ranges::rotate(at, at.begin() + 1);
    }
    const int lines = steps_along(glm::distance(at[1], at[2]));
    for (int line = 0; line <= lines; ++line) {
      const vec3 end = glm::mix(at[1], at[2], static_cast<float>(line) / static_cast<float>(lines));
      const int steps = steps_along(glm::distance(at[0], end));
      for (int step = 0; step <= steps; ++step) {
        solid_[index_of(cell_at(glm::mix(at[0], end, static_cast<float>(step) / static_cast<float>(steps))))] = true;
      }
    }
  }
}

/// Whatever cannot be reached from above or from a side is solid. Artists leave out the faces that rest on the ground.
void Hollows::fill_inside() {
  std::vector<bool> outside(solid_.size());
  std::vector<glm::ivec3> open;
  const auto reach = [&](glm::ivec3 cell) {
    if (glm::clamp(cell, glm::ivec3(0), size_ - 1) != cell || is_solid(cell) || outside[index_of(cell)]) return;
    outside[index_of(cell)] = true;
    open.push_back(cell);
  };
  for_each_cell(whole(), [&](glm::ivec3 cell) {
    if (cell.x == 0 || cell.z == 0 || glm::any(glm::equal(cell, size_ - 1))) reach(cell);
  });
  while (!open.empty()) {
    const glm::ivec3 cell = open.back();
    open.pop_back();
    for (int way = 0; way < 6; ++way) {
      glm::ivec3 next = cell;
      next[way / 2] += way % 2 * 2 - 1;
      reach(next);
    }
  }
  outside.flip();
  solid_ = std::move(outside);
}

void Hollows::sum_costs(float tolerance) {
  constexpr float least_reach = 1.5F, most_reach = 8;
  const float reach = std::clamp(tolerance / side_, least_reach, most_reach);  // In cells.
  // The squared distance to a solid cell, found one axis at a time.
  constexpr int far = 1000;
  std::vector<int> squares(solid_.size());
  for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = solid_[i] ? 0 : far;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<int> before = squares;
    for_each_cell(whole(), [&](glm::ivec3 cell) {
      int& square = squares[index_of(cell)];
      for (int offset = -static_cast<int>(reach); offset <= static_cast<int>(reach) && square > 0; ++offset) {
        glm::ivec3 other = cell;
        other[axis] = std::clamp(cell[axis] + offset, 0, size_[axis] - 1);
        square = std::min(square, before[index_of(other)] + offset * offset);
      }
    });
  }
  sums_.resize(solid_.size());
  for_each_cell(whole(), [&](glm::ivec3 cell) {
    const std::size_t i = index_of(cell);
    const std::int64_t cost = static_cast<float>(squares[i]) > reach * reach ? deep_cost : std::min(squares[i], 1);
    sums_[i] = cost + (cell.y > 0 ? sums_[i - 1] : 0);
  });
}

std::int64_t Hollows::cost_of_column(int x, int z, int low, int high) const {
  low = std::max(low, 0);
  high = std::min(high, size_.y);
  if (low >= high) return 0;
  return sums_[index_of({x, high - 1, z})] - (low > 0 ? sums_[index_of({x, low - 1, z})] : 0);
}

std::int64_t Hollows::cost_of_hull(std::span<const vec3> points) const {
  // In cells, with each point as a small tetrahedron, so that a flat hull has planes too.
  constexpr float speck = 0.02F, margin = 0.5F;
  std::vector<vec3> spread;
  Box box;
  for (const vec3 point : points) {
    box.add(point);
    for (const vec3 way : {vec3(1, 1, 1), vec3(1, -1, -1), vec3(-1, 1, -1), vec3(-1, -1, 1)}) {
      spread.push_back((point - origin_) / side_ + way * speck);
    }
  }
  const std::vector<vec4> planes = convex_hull(spread, speck / 2).planes;
  const glm::ivec3 first = cell_at(box.min), last = cell_at(box.max);
  std::int64_t cost = 0;
  for_each_cell({{first.x, 0, first.z}, {last.x + 1, 1, last.z + 1}}, [&](glm::ivec3 column) {
    auto low = static_cast<float>(first.y), high = static_cast<float>(last.y);
    for (const vec4 plane : planes) {
      const float room = margin - glm::dot(plane, vec4(vec3(column) + 0.5F, 1));
      if (plane.y > 0 && room < high * plane.y) high = std::max(room / plane.y, -1.0F);
      if (plane.y < 0 && room < low * plane.y) low = std::min(room / plane.y, static_cast<float>(size_.y));
      if (plane.y == 0 && room < 0) return;
    }
    cost +=
        cost_of_column(column.x, column.z, static_cast<int>(std::ceil(low)), static_cast<int>(std::floor(high)) + 1);
  });
  return cost;
}

}  // namespace gg
