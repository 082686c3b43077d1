#include <algorithm>

#include "../robot/drawing.hpp"
#include "assets.hpp"

namespace gg::cripta {
namespace {

using robot::noise;

/// Eight courses of four stones.
vec4 masonry_at(int x, int y) {
  const int course = y / 32, along = (x + course % 2 * 32) % 256;
  const int from_joint = std::min({y % 32, 32 - y % 32, along % 64, 64 - along % 64});
  const vec3 stone = glm::mix(vec3(0.56F, 0.56F, 0.6F), vec3(0.7F, 0.66F, 0.6F), noise(along / 64, course));
  const float wear = 0.9F + 0.07F * noise(x / 8, y / 4) + 0.06F * noise(x / 2, y / 2);
  return {stone * wear * (from_joint < 2 ? 0.5F : from_joint < 3 ? 0.85F : 1), 1};
}

vec4 key_at(int x, int y) {
  const auto from_bar = [point = vec2(x, y)](vec2 start, vec2 end) {
    return glm::distance(point, glm::clamp(point, start, end));
  };
  const float from_line = std::min({std::abs(from_bar({30, 32}, {30, 32}) - 18), from_bar({50, 32}, {116, 32}),
                                    from_bar({96, 32}, {96, 50}), from_bar({114, 32}, {114, 50})});
  return {glm::mix(vec3(1, 0.8F, 0.25F), vec3(0.3F, 0.17F, 0.03F), glm::clamp(from_line - 4.5F, 0.F, 1.F)),
          8 - from_line};
}

}  // namespace

Bytes masonry_picture() { return robot::draw_png(256, 256, masonry_at); }

Bytes key_picture() { return robot::draw_png(128, 64, key_at); }

}  // namespace gg::cripta
