#include "shapes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace gg::robot {
namespace {

/// Joins the last `rows` rows of `columns` vertices. Seen from the front, columns go right and rows go up.
void add_grid(Primitive& shape, std::uint32_t columns, std::uint32_t rows) {
  const auto first = static_cast<std::uint32_t>(shape.positions.size()) - columns * rows;
  for (std::uint32_t row = 0; row + 1 < rows; ++row) {
    for (std::uint32_t column = 0; column + 1 < columns; ++column) {
      const std::uint32_t a = first + row * columns + column;
      for (const auto& corners : {std::array{a, a + 1, a + columns + 1}, std::array{a, a + columns + 1, a + columns}}) {
        const auto at = [&](int k) { return shape.positions[corners[k]]; };
        if (at(0) != at(1) && at(1) != at(2)) shape.indices.append_range(corners);
      }
    }
  }
}

/// Projects the paint from the front.
Primitive painted(Primitive shape, Paint paint) {
  Box box;
  for (const vec3 position : shape.positions) box.add(position);
  std::vector<vec2>& uvs = shape.uvs.emplace_back();
  for (const vec3 position : shape.positions) {
    const vec3 spot = (position - box.min) / box.size();
    uvs.push_back(uv_of(paint, {spot.x, 1 - spot.y}));
  }
  return shape;
}

}  // namespace

Primitive rounded_box(vec3 size, float radius, Paint paint) {
  Primitive shape;
  const vec3 core = size * 0.5F - radius;
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      // A face is its flat middle, ringed by the nearer half of each rounded edge.
      for (int i = 0; i < 16; ++i) {
        const int across = (axis + (side > 0 ? 1 : 2)) % 3, up = (axis + (side > 0 ? 2 : 1)) % 3;
        vec3 corner(side), normal(0);
        normal[axis] = side;
        for (const auto& [direction, step] : {std::pair{across, i % 4}, {up, i / 4}}) {
          corner[direction] = step < 2 ? -1 : 1;
          normal[direction] = step == 0 || step == 3 ? corner[direction] : 0;
        }
        shape.normals.push_back(glm::normalize(normal));
        shape.positions.push_back(corner * core + shape.normals.back() * radius);
      }
      add_grid(shape, 4, 4);
    }
  }
  return painted(std::move(shape), paint);
}

Primitive lathe(const std::vector<vec2>& outline, Paint paint) {
  constexpr std::uint32_t sides = 10;
  Primitive shape;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const vec2 along = outline[std::min(i + 1, outline.size() - 1)] - outline[i == 0 ? 0 : i - 1];
    const vec2 out = outline[i].x == 0 ? vec2(0, i == 0 ? -1 : 1) : glm::normalize(vec2(along.y, -along.x));
    for (std::uint32_t side = 0; side <= sides; ++side) {
      const double angle = 2 * std::numbers::pi * (side % sides) / sides;
      const vec3 around(std::sin(angle), 0, std::cos(angle));
      shape.positions.push_back(around * outline[i].x + vec3(0, outline[i].y, 0));
      shape.normals.push_back(around * out.x + vec3(0, out.y, 0));
    }
  }
  add_grid(shape, sides + 1, static_cast<std::uint32_t>(outline.size()));
  return painted(std::move(shape), paint);
}

Primitive ball(float radius, Paint paint) {
  std::vector<vec2> outline{{0, -1}, {0.59F, -0.81F}, {0.95F, -0.31F}, {0.95F, 0.31F}, {0.59F, 0.81F}, {0, 1}};
  for (vec2& point : outline) point *= radius;
  return lathe(outline, paint);
}

Primitive drum(float radius, float height, Paint paint) {
  const float top = height / 2, bevel = std::min(radius, height) / 4;
  return lathe({{0, -top},
                {radius - bevel, -top},
                {radius, bevel - top},
                {radius, top - bevel},
                {radius - bevel, top},
                {0, top}},
               paint);
}

}  // namespace gg::robot
