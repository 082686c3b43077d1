#include "greengames/view/render/lamp_grid.hpp"

#include <algorithm>

namespace gg::view {

void LampGrid::build(const RenderScene& scene) {
  constexpr float widest_margin = 16;
  std::vector<Lamp> nearest = scene.lamps;
  std::ranges::stable_sort(nearest, {},
                           [&](const Lamp& lamp) { return glm::distance(lamp.position, scene.camera.target); });
  nearest.resize(std::min<std::size_t>(nearest.size(), most_lamps));

  Box covered;
  for (const Lamp& lamp : nearest) {
    covered.add(lamp.position - std::min(lamp.range, widest_margin));
    covered.add(lamp.position + std::min(lamp.range, widest_margin));
  }
  const auto flat = [](vec3 point) { return vec2(point.x, point.z); };
  corner = flat(covered.min);
  cell_size = glm::max(flat(covered.size()) / vec2(side), 0.01F);
  cells.assign(std::size_t{side} * side, {});

  const auto cell_at = [&](vec2 place) {
    return glm::ivec2(glm::clamp((place - corner) / cell_size, 0.F, side - 1.F));
  };
  for (std::size_t number = 1; number <= nearest.size(); ++number) {
    const Lamp& lamp = nearest[number - 1];
    lamps[2 * number] = vec4(lamp.position, 1 / (lamp.range * lamp.range));
    lamps[2 * number + 1] = vec4(lamp.color, 0);
    const vec2 place = flat(lamp.position);
    const glm::ivec2 first = cell_at(place - lamp.range), last = cell_at(place + lamp.range);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const vec2 low = corner + vec2(x, z) * cell_size;
        if (glm::distance(place, glm::clamp(place, low, low + cell_size)) >= lamp.range) continue;
        Cell& cell = cells[z * side + x];
        const auto used = static_cast<std::size_t>(std::ranges::find(cell, 0) - cell.begin());
        if (used < cell.size()) cell[used] = static_cast<std::uint8_t>(number);
      }
    }
  }
}

}  // namespace gg::view
