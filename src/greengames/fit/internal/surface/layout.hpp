#pragma once

#include <optional>
#include <span>
#include <vector>

#include "greengames/model/math.hpp"

namespace gg::fit {

using glm::ivec2;

/// Pixels around each tile that continue its texture, against bleeding from filtering, mipmaps and compression.
inline constexpr int gutter = 4;

struct TileRequest {
  Box uvs;              ///< The range that is drawn, in x and y.
  ivec2 resolution{0};  ///< Pixels for each unit of UV at full size; 0 for a flat colour.
};

/// A rectangle of the page that shows a texture, scaled and repeated.
struct TilePlace {
  ivec2 resolution{1};        ///< Pixels for each unit of UV. At 1 by 1 the tile is one colour.
  glm::dvec2 first_texel{0};  ///< The scaled texture's pixel at the rectangle's corner: whole, but maybe huge.
  ivec2 corner{0};
  ivec2 size{0};  ///< With the gutters.
};

struct Layout {
  ivec2 size{0};
  std::vector<TilePlace> tiles;

  /// Where a tile's UV lands in the page.
  [[nodiscard]] vec2 page_uv(const TilePlace& tile, vec2 uv) const;
};

/// Places the tiles in as small a page as holds them, scaling them down only to stay within `side`, and small
/// textures last. Nothing where there are too many even at one colour each.
[[nodiscard]] std::optional<Layout> lay_out(std::span<const TileRequest> requests, int side);

}  // namespace gg::fit
