// The decoders are written out because meshoptimizer's give integers, by arithmetic that depends on how it was built.

#include "greengames/gltf/filters.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gg::gltf {

glm::i8vec4 to_octahedral(vec4 direction) {
  glm::i8vec4 code;
  meshopt_encodeFilterOct(&code, 1, sizeof code, 8, &direction.x);
  return code;
}

vec4 from_octahedral(glm::i8vec4 code) {
  // In integers, so that the several codes of a direction on the fold give one vector.
  const int z = code.z - std::abs(code.x) - std::abs(code.y), folded = std::max(-z, 0);
  const vec3 direction(code.x + (code.x >= 0 ? -folded : folded), code.y + (code.y >= 0 ? -folded : folded), z);
  return {glm::normalize(direction), static_cast<float>(code.w) / 127};
}

glm::i16vec4 to_rotation_code(vec4 rotation, int bits) {
  glm::i16vec4 code;
  meshopt_encodeFilterQuat(&code, 1, sizeof code, bits, &rotation.x);
  return code;
}

vec4 from_rotation_code(glm::i16vec4 code) {
  const int largest = code.w & 3;
  const vec3 small = vec3(code) / (static_cast<float>(code.w | 3) * std::numbers::sqrt2_v<float>);
  vec4 rotation;
  rotation[largest] = std::sqrt(std::max(1 - glm::dot(small, small), 0.F));
  for (int i = 0; i < 3; ++i) rotation[(largest + 1 + i) & 3] = small[i];
  return rotation;
}

// Rounding may make another component the largest, whose code lies on another grid. Then the two are moved apart.
vec4 snapped_rotation(vec4 rotation, int bits) {
  glm::i16vec4 code = to_rotation_code(rotation, bits);
  for (;;) {
    const vec4 decoded = from_rotation_code(code);
    if (to_rotation_code(decoded, bits) == code) return decoded;
    int rival = 0;
    for (int i = 1; i < 3; ++i) rival = std::abs(code[i]) > std::abs(code[rival]) ? i : rival;
    if (code[rival] == 0) return decoded;
    code[rival] = static_cast<std::int16_t>(code[rival] - (code[rival] > 0 ? 1 : -1));
  }
}

}  // namespace gg::gltf
