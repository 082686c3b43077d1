#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "greengames/view/render/limits.hpp"
#include "greengames/view/render/scene.hpp"

namespace gg::view {

/// Which lamps reach each cell of a grid on X and Z, so that a fragment pays only for those near it. The cells at its
/// edge go on for ever. It calls no OpenGL, and reuses its memory.
struct LampGrid {
  static constexpr int side = 64;
  /// Numbers of lamps, from 1, and then zeros.
  using Cell = std::array<std::uint8_t, most_lamps_in_one_place>;

  void build(const RenderScene& scene);

  /// For lamp n, element 2n is its position and one over its squared range, and 2n + 1 its colour.
  std::array<vec4, std::size_t{2} * (most_lamps + 1)> lamps{};
  std::vector<Cell> cells;  ///< In rows along X.
  vec2 corner{0};
  vec2 cell_size{1};
};

}  // namespace gg::view
