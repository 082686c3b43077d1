// The tiles are tried at full size on ever larger pages. Where the largest does not hold them, all shrink a little and
// are tried again. Small textures shrink last, and a flat colour takes only a few pixels at any scale.

#include <algorithm>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/fit/internal/surface/pixels.hpp"
#include "greengames/libm/libm.hpp"

namespace gg::fit {
namespace {

TilePlace scaled(const TileRequest& request, double scale) {
  constexpr int flat_side = 2 * gutter + 4, block = 4;
  constexpr double spared_factor = 4, huge = 1e6;
  if (std::max(request.resolution.x, request.resolution.y) <= small_image_side)
    scale = std::min(1., scale * spared_factor);
  TilePlace tile{glm::max(ivec2(glm::dvec2(request.resolution) * scale), 1), {}, {}, ivec2(flat_side)};
  for (int axis = 0; axis < 2; ++axis) {
    if (tile.resolution[axis] == 1) continue;
    tile.first_texel[axis] = std::floor(double{request.uvs.min[axis]} * tile.resolution[axis]) - gutter;
    const double texels =
        std::ceil(double{request.uvs.max[axis]} * tile.resolution[axis]) + gutter - tile.first_texel[axis];
    tile.size[axis] =
        (static_cast<int>(std::min(texels, huge)) + block - 1) / block * block;  // Compression works in blocks.
  }
  return tile;
}

/// Puts each tile, tallest first, as high as it can go on the skyline of those before it. False where one does not fit.
bool pack(Layout& layout, int side) {
  std::vector<TilePlace*> order;
  order.reserve(layout.tiles.size());
  for (TilePlace& tile : layout.tiles) order.push_back(&tile);
  std::ranges::stable_sort(order, std::greater(),
                           [](const TilePlace* tile) { return std::pair(tile->size.y, tile->size.x); });
  std::vector<int> skyline(side);
  layout.size = ivec2(0);
  for (TilePlace* tile : order) {
    tile->corner = {0, side};
    for (int x = 0; x + tile->size.x <= side; ++x) {
      if (x > 0 && skyline[x] == skyline[x - 1]) continue;
      const int y = std::ranges::max(std::span(skyline).subspan(x, tile->size.x));
      if (y < tile->corner.y) tile->corner = {x, y};
    }
    const ivec2 end = tile->corner + tile->size;
    if (end.y > side) return false;
    std::fill_n(skyline.begin() + tile->corner.x, tile->size.x, end.y);
    layout.size = glm::max(layout.size, end);
  }
  return true;
}

}  // namespace

vec2 Layout::page_uv(const TilePlace& tile, vec2 uv) const {
  vec2 result;
  for (int axis = 0; axis < 2; ++axis) {
    const double texel = tile.resolution[axis] == 1 ? tile.size[axis] / 2.
                                                    : double{uv[axis]} * tile.resolution[axis] - tile.first_texel[axis];
    result[axis] = static_cast<float>((tile.corner[axis] + texel) / size[axis]);
  }
  return result;
}

Layout lay_out(std::span<const TileRequest> requests, int side) {
  constexpr double shrink = 0.98;
  constexpr int attempts = 600;  // Takes the largest image below one pixel.
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Layout layout;
    double area = 0;
    for (const TileRequest& request : requests) {
      const ivec2 size = layout.tiles.emplace_back(scaled(request, libm::pow(shrink, attempt))).size;
      area += static_cast<double>(size.x) * size.y;
    }
    for (int width = std::min(side, 32);; width = std::min(side, 2 * width)) {
      if (area <= width * width && pack(layout, width)) return layout;
      if (width == side) break;
    }
  }
  return {};
}

}  // namespace gg::fit
