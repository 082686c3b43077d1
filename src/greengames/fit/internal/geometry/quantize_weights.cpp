#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/gltf/component.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

/// Rounds down, then gives the missing units to the weights that lost most, which keeps their order.
template <class Code>
vec4 rounded(vec4 weights) {
  if (weights.y == 0) return {1, 0, 0, 0};
  const vec4 exact = weights * gltf::full_code<Code>;
  glm::ivec4 codes(exact);
  for (int missing = std::numeric_limits<Code>::max() - (codes.x + codes.y + codes.z + codes.w); missing > 0;
       --missing) {
    const vec4 lost = exact - vec4(codes);
    int most = 0;
    for (int k = 1; k < 4; ++k) most = lost[k] > lost[most] ? k : most;
    ++codes[most];
  }
  return vec4(codes) / gltf::full_code<Code>;
}

struct Suspect {
  vec3 position;
  glm::u16vec4 joints;
  vec4 change;
  float leverage;  ///< Grows with how far the change can move the vertex.
  std::size_t number;
};

/// Measures at the vertices that rounding is likeliest to move.
template <class Code>
float error_of(std::span<Primitive* const> primitives, const Skin& skin, const Poses& poses) {
  constexpr std::size_t most_suspects = 128;
  std::vector<Suspect> suspects;
  for (const Primitive* primitive : primitives) {
    for (std::size_t v = 0; v < primitive->weights.size(); ++v) {
      if (primitive->weights[v].y == 0) continue;
      const vec4 change = rounded<Code>(primitive->weights[v]) - primitive->weights[v];
      if (change == vec4(0)) continue;
      Suspect& suspect =
          suspects.emplace_back(primitive->positions[v], primitive->joints[v], change, 0.F, suspects.size());
      for (int k = 0; k < 4 && primitive->weights[v][k] > 0; ++k) {
        suspect.leverage +=
            std::abs(change[k]) * glm::length(transform_point(skin.inverse_binds[suspect.joints[k]], suspect.position));
      }
    }
  }
  if (suspects.size() > most_suspects) {
    std::ranges::nth_element(suspects, suspects.begin() + most_suspects, {},
                             [](const Suspect& suspect) { return std::pair(-suspect.leverage, suspect.number); });
    suspects.resize(most_suspects);
  }

  if (suspects.empty()) return 0;
  float worst = 0;
  for (const std::vector<mat4>& pose : poses) {
    const std::vector<mat4> palette = palette_of(skin, pose);
    for (const Suspect& suspect : suspects) {
      vec3 moved(0);
      for (int k = 0; k < 4; ++k) {
        if (suspect.change[k] != 0)
          moved += suspect.change[k] * transform_point(palette[suspect.joints[k]], suspect.position);
      }
      worst = std::max(worst, glm::dot(moved, moved));
    }
  }
  return std::sqrt(worst);
}

}  // namespace

float quantize_weights(std::span<Primitive* const> primitives, const Skin& skin, const Poses& poses, float allowed) {
  float error = error_of<std::uint8_t>(primitives, skin, poses);
  const bool as_bytes = error <= allowed;
  if (!as_bytes) error = error_of<std::uint16_t>(primitives, skin, poses);
  for (Primitive* primitive : primitives) {
    for (std::size_t v = 0; v < primitive->weights.size(); ++v) {
      vec4& weights = primitive->weights[v];
      weights = as_bytes ? rounded<std::uint8_t>(weights) : rounded<std::uint16_t>(weights);
      for (int k = 1; k < 4; ++k) {
        if (weights[k] == 0) primitive->joints[v][k] = 0;
      }
    }
  }
  return error;
}

}  // namespace gg::fit
