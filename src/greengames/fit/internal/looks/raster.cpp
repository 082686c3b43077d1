// Each triangle is filled row by row, between the places where its edges cross the row, against a buffer of heights.
// It uses only exactly rounded arithmetic, since its pictures decide what is kept.

#include "greengames/fit/internal/looks/raster.hpp"

#include <algorithm>
#include <numbers>

#include "greengames/libm/libm.hpp"

namespace gg::fit {
namespace {

float turn_of(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }

/// The first point of the grid at or after a place.
int point_from(float place, int side) {
  const float within = std::min(static_cast<float>(side), std::max(0.F, place - 0.5F));
  const auto below = static_cast<int>(within);
  return below + (static_cast<float>(below) < within ? 1 : 0);
}

}  // namespace

std::vector<View> views_around(std::span<const vec3> positions, const Box& box, int count) {
  constexpr double golden_angle = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi), highest = 0.95,
                   lowest = -0.6;
  constexpr std::size_t most_tried = 20'000;
  std::vector<View> views;
  for (int i = 0; i < count; ++i) {
    const double height = std::lerp(highest, lowest, (i + 0.5) / count), level = std::sqrt(1 - height * height);
    const vec3 eye(level * libm::sin(golden_angle * i), height, level * libm::cos(golden_angle * i));
    const vec3 right = glm::normalize(glm::cross(vec3(0, 1, 0), eye));
    const mat3 axes(right, glm::cross(eye, right), eye);
    Box seen;
    for (std::size_t v = 0; v < positions.size(); v += positions.size() / most_tried + 1)
      seen.add((positions[v] - box.centre()) * axes);
    const float width = std::max({seen.size().x, seen.size().y, box.diagonal() / 100});
    views.push_back({axes, box.centre() + axes * seen.centre(), 1.05F * width});
  }
  return views;
}

Raster::Raster(const Figure& figure, std::span<const vec3> positions, const Maps& maps, const View& view, int side,
               const Surface& surface)
    : figure_(figure), side_(side), step_(view.width / static_cast<float>(side)), points_(offset(0, side)) {
  const mat3 scaled = view.axes / step_;
  const vec3 middle(vec2(static_cast<float>(side) / 2), 0);
  projected_.reserve(positions.size());
  for (const vec3 position : positions) projected_.push_back((position - view.centre) * scaled + middle);
  for (const Figure::Part& part : figure.parts) {
    for (std::uint32_t i = 0; i < part.primitive->indices.size() / 3; ++i)
      fill(part.first_triangle + i, *part.material, maps, surface);
  }
}

void Raster::fill(std::uint32_t triangle, const Material& material, const Maps& maps, const Surface& surface) {
  const glm::uvec3 corners = figure_.triangles[triangle];
  vec3 a = projected_[corners.x], b = projected_[corners.y], c = projected_[corners.z];
  const int first_row = point_from(std::min({a.y, b.y, c.y}), side_),
            end_row = point_from(std::max({a.y, b.y, c.y}), side_);
  if (first_row == end_row) return;
  const vec3 normal = glm::cross(b - a, c - a);
  const bool is_drawn = normal.z > 0 || (normal.z < 0 && material.double_sided);
  if (!is_drawn) return;
  if (b.y < a.y) std::swap(a, b);
  if (c.y < b.y) std::swap(b, c);
  if (b.y < a.y) std::swap(a, b);
  const vec2 slope = vec2(normal) / -normal.z;
  const auto crossing = [](vec3 from, vec3 to, float y) {
    return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
  };
  for (int row = first_row; row < end_row; ++row) {
    const float y = static_cast<float>(row) + 0.5F;
    const float one = crossing(a, c, y), other = y < b.y ? crossing(a, b, y) : crossing(b, c, y);
    const int end = point_from(std::max(one, other), side_);
    for (int column = point_from(std::min(one, other), side_); column < end; ++column) {
      const vec2 place(static_cast<float>(column) + 0.5F, y);
      const float height = a.z + glm::dot(slope, place - vec2(a));
      Point& point = points_[offset(column, row)];
      if (!(height > point.height)) continue;
      if (material.alpha_mode != AlphaMode::opaque) {
        constexpr std::array dither{0.125F, 0.625F, 0.875F, 0.375F};
        const float least =
            material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : dither[row % 2 * 2 + column % 2];
        const Spot spot = sight_of(triangle, place).spot;
        if ((surface ? surface(spot, step_).color.a : figure_.alpha_at(spot, maps, step_)) < least) continue;
      }
      point = {height, triangle};
    }
  }
}

Raster::Sight Raster::sight_of(std::uint32_t triangle, vec2 place) const {
  constexpr float steepest = 4;
  const glm::uvec3 corners = figure_.triangles[triangle];
  const vec3 a = projected_[corners.x], b = projected_[corners.y], c = projected_[corners.z];
  const vec3 normal = glm::cross(b - a, c - a);
  const vec2 to_a = vec2(a) - place, to_b = vec2(b) - place, to_c = vec2(c) - place;
  const vec3 shares = glm::max(vec3(turn_of(to_b, to_c), turn_of(to_c, to_a), turn_of(to_a, to_b)) / normal.z, 0.F);
  const float sum = shares.x + shares.y + shares.z;
  return {{triangle, sum > 0 && std::isfinite(sum) ? shares / sum : Spot().shares},
          normal.z < 0,
          step_ * std::min(steepest, glm::length(normal) / std::abs(normal.z))};
}

}  // namespace gg::fit
