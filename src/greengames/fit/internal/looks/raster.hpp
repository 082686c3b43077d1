#pragma once

#include <functional>

#include "greengames/fit/internal/looks/figure.hpp"

namespace gg::fit {

/// A square picture without perspective.
struct View {
  mat3 axes{1};  ///< Right, up, and towards the eye.
  vec3 centre{0};
  float width = 1;  ///< In metres.
};

/// Views from evenly spread directions, of which few look upwards, each wide enough for a model's `box` as `positions`
/// fill it.
[[nodiscard]] std::vector<View> views_around(std::span<const vec3> positions, const Box& box, int count);

/// Stands in for a figure's own materials: the look of a point, averaged over some metres.
using Surface = std::function<Look(Spot spot, float footprint)>;

/// Which triangle is nearest at each point of a grid. A see-through surface covers a share of the points.
class Raster {
 public:
  static constexpr std::uint32_t nothing = ~0U;

  /// `positions` are the figure's, in any pose.
  Raster(const Figure& figure, std::span<const vec3> positions, const Maps& maps, const View& view, int side,
         const Surface& surface = {});

  [[nodiscard]] std::uint32_t triangle_at(int x, int y) const { return points_[offset(x, y)].triangle; }
  /// Towards the eye, in steps of the grid.
  [[nodiscard]] float height_at(int x, int y) const { return points_[offset(x, y)].height; }

  struct Sight {
    Spot spot;
    bool from_behind = false;
    float footprint = 0;  ///< The metres of surface that a step of the grid spans.
  };
  /// Of the triangle's nearest point to a place on the grid, whose points are at halves.
  [[nodiscard]] Sight sight_of(std::uint32_t triangle, vec2 place) const;

 private:
  struct Point {
    float height = -std::numeric_limits<float>::infinity();
    std::uint32_t triangle = nothing;
  };

  [[nodiscard]] std::size_t offset(int x, int y) const { return static_cast<std::size_t>(y) * side_ + x; }
  void fill(std::uint32_t triangle, const Material& material, const Maps& maps, const Surface& surface);

  const Figure& figure_;
  int side_;
  float step_;
  std::vector<vec3> projected_;
  std::vector<Point> points_;
};

}  // namespace gg::fit
