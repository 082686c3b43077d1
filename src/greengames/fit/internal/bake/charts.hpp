#pragma once

#include <array>

#include "greengames/fit/internal/looks/figure.hpp"

namespace gg::fit {

/// Triangles of one part that lie flat together, side by side, without overlapping.
struct Chart {
  std::vector<std::uint32_t> triangles;
  std::vector<std::array<vec2, 3>> corners;  ///< For each of those. Within `size`.
  vec2 size{0};                              ///< No taller than wide.
  float area = 0;
  int page = 0;
};

/// Cuts a part into charts, and adds them. They are in metres, times the mean of their triangles' `densities`.
void add_charts(const Figure& figure, const Figure::Part& part, std::span<const float> densities,
                std::vector<Chart>& charts);

/// Lays the charts out on square pages, as large as they go with room between them. Their corners are then in pixels.
/// False where there are too many.
[[nodiscard]] bool pack_charts(std::span<Chart> charts, int pages, int side, const Host& host);

}  // namespace gg::fit
