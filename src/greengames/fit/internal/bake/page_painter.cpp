// Each pixel goes to the nearest triangle within a short way, and takes the look of its nearest point. Pixels that no
// triangle is near take the colour of ever coarser copies of the page, which compresses well and keeps small mipmaps
// right.

#include "greengames/fit/internal/bake/page_painter.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/fit/internal/step.hpp"
#include "greengames/gltf/component.hpp"

namespace gg::fit {
namespace {

constexpr std::uint32_t unclaimed = ~0U;

/// A triangle as it lies on the page, in pixels.
struct Tile {
  std::array<vec2, 3> corners{};
  float twice_area = 0;  ///< With a sign.

  Tile(const Figure& figure, std::uint32_t triangle, int side) {
    const Figure::Part& part = figure.part_of(triangle);
    for (int k = 0; k < 3; ++k)
      corners[k] = part.primitive->uvs[0][figure.triangles[triangle][k] - part.first_vertex] * static_cast<float>(side);
    twice_area = area_opposite(0, corners[0]);
  }

  [[nodiscard]] float area_opposite(int corner, vec2 point) const {
    const vec2 a = corners[(corner + 1) % 3] - point, b = corners[(corner + 2) % 3] - point;
    return a.x * b.y - a.y * b.x;
  }
  /// Some are negative outside it.
  [[nodiscard]] vec3 shares_at(vec2 point) const {
    return twice_area == 0
               ? vec3(-1)
               : vec3(area_opposite(0, point), area_opposite(1, point), area_opposite(2, point)) / twice_area;
  }
  /// The shares of its nearest point, and in w the square of the distance to that.
  [[nodiscard]] vec4 nearest_to(vec2 point) const {
    if (const vec3 shares = shares_at(point); std::min({shares.x, shares.y, shares.z}) >= 0) return {shares, 0};
    vec4 best(1, 0, 0, std::numeric_limits<float>::infinity());
    for (int k = 0; k < 3; ++k) {
      const vec2 edge = corners[(k + 1) % 3] - corners[k];
      const float length = glm::dot(edge, edge),
                  along = length > 0 ? std::clamp(glm::dot(point - corners[k], edge) / length, 0.F, 1.F) : 0;
      const vec2 gap = corners[k] + edge * along - point;
      if (glm::dot(gap, gap) >= best.w) continue;
      best = {0, 0, 0, glm::dot(gap, gap)};
      best[k] = 1 - along;
      best[(k + 1) % 3] = along;
    }
    return best;
  }
};

/// By pixel, its triangle.
std::vector<std::uint32_t> claim_pixels(const Figure& figure, std::span<const Figure::Part* const> parts, int side) {
  constexpr float bleed = 1.5F;
  std::vector<std::uint32_t> owners(static_cast<std::size_t>(side) * side, unclaimed);
  std::vector<float> gaps(owners.size(), bleed * bleed);
  for (const Figure::Part* part : parts) {
    for (std::uint32_t triangle = part->first_triangle;
         triangle < part->first_triangle + part->primitive->indices.size() / 3; ++triangle) {
      const Tile tile(figure, triangle, side);
      const auto& [a, b, c] = tile.corners;
      const glm::ivec2 low = glm::max(glm::min(glm::min(a, b), c) - bleed, 0.F),
                       high = glm::min(glm::max(glm::max(a, b), c) + bleed, static_cast<float>(side - 1));
      for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
          const std::size_t at = static_cast<std::size_t>(y) * side + x;
          if (gaps[at] == 0) continue;
          if (const float gap = tile.nearest_to(vec2(x, y) + 0.5F).w; gap < gaps[at])
            gaps[at] = gap, owners[at] = triangle;
        }
      }
    }
  }
  return owners;
}

void put_numbers(std::uint8_t* pixel, vec4 values) {
  for (int k = 0; k < 4; ++k) pixel[k] = gltf::to_normalized<std::uint8_t>(std::max(0.F, values[k]));
}

void put_color(std::uint8_t* pixel, vec4 color) {
  put_numbers(pixel, color);
  for (int k = 0; k < 3; ++k) pixel[k] = media::to_srgb(color[k]);
}

/// `known` marks the pixels to keep.
void fill_gaps(media::Bitmap& pixels, const std::vector<std::uint8_t>& known) {
  if (pixels.width <= 1) return;
  const int side = (pixels.width + 1) / 2;
  media::Bitmap half(side, side);
  std::vector<std::uint8_t> counts(static_cast<std::size_t>(side) * side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      std::array<int, 4> sums{};
      std::uint8_t& count = counts[static_cast<std::size_t>(y) * side + x];
      for (int k = 0; k < 4; ++k) {
        const int column = std::min(2 * x + k % 2, pixels.width - 1), row = std::min(2 * y + k / 2, pixels.height - 1);
        if (known[pixels.offset(column, row) / 4] == 0) continue;
        ++count;
        for (int c = 0; c < 4; ++c) sums[c] += pixels.at(column, row)[c];
      }
      for (int c = 0; c < 4 && count > 0; ++c)
        half.at(x, y)[c] = static_cast<std::uint8_t>((sums[c] + count / 2) / count);
    }
  }
  fill_gaps(half, counts);
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x) {
      if (known[pixels.offset(x, y) / 4] != 0) continue;
      const int beside = std::clamp(x / 2 + x % 2 * 2 - 1, 0, side - 1),
                below = std::clamp(y / 2 + y % 2 * 2 - 1, 0, side - 1);
      for (int c = 0; c < 4; ++c) {
        pixels.at(x, y)[c] = static_cast<std::uint8_t>((9 * half.at(x / 2, y / 2)[c] + 3 * half.at(beside, y / 2)[c] +
                                                        3 * half.at(x / 2, below)[c] + half.at(beside, below)[c] + 8) /
                                                       16);
      }
    }
  }
}

}  // namespace

PageMaps paint_page(const Figure& figure, std::span<const Figure::Part* const> parts, const Transfer& transfer,
                    int side, float brightest, const Host& host) {
  const std::vector<std::uint32_t> owners = claim_pixels(figure, parts, side);
  PageMaps maps{{side, side}, {side, side}, {side, side}, brightest > 0 ? media::Bitmap(side, side) : media::Bitmap()};
  host.for_each(side, [&](std::size_t row) {
    const int y = static_cast<int>(row);
    for (int x = 0; x < side; ++x) {
      const std::uint32_t triangle = owners[row * side + x];
      if (triangle == unclaimed) continue;
      const Tile tile(figure, triangle, side);
      const Spot spot{triangle, tile.nearest_to(vec2(x, y) + 0.5F)};
      const float pixel =
          tile.twice_area == 0 ? 0 : std::sqrt(2 * figure.area_of(triangle) / std::abs(tile.twice_area));
      constexpr float sharpness = 0.8F;  // The page is filtered again when it is drawn.
      const Look look = transfer.look_at(spot, sharpness * pixel);

      constexpr float least_rise = 0.1F;
      vec3 tilt = normalize_or(glm::inverse(figure.frame_at(spot)) * look.normal, {0, 0, 1});
      tilt = glm::normalize(vec3(tilt.x, tilt.y, std::max(tilt.z, least_rise)));
      put_color(maps.color.at(x, y), look.color);
      put_numbers(maps.normal.at(x, y), {tilt / 2.F + 0.5F, 1});
      put_numbers(maps.surface.at(x, y), {look.occlusion, look.roughness, look.metallic, 1});
      if (brightest > 0) put_color(maps.emissive.at(x, y), {look.emissive / brightest, 1});
    }
  });
  std::vector<std::uint8_t> known(owners.size());
  std::ranges::transform(owners, known.begin(), [](std::uint32_t owner) { return owner != unclaimed ? 1 : 0; });
  const std::array all{&maps.color, &maps.normal, &maps.surface, &maps.emissive};
  host.for_each(all.size(), [&](std::size_t i) { fill_gaps(*all[i], known); });
  return maps;
}

}  // namespace gg::fit
