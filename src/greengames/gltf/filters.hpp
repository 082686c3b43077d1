#pragma once

#include <glm/ext/vector_int4_sized.hpp>

#include "greengames/model/math.hpp"

/// The codes of EXT_meshopt_compression's filters. The writer uses a filter where it holds every value exactly, so
/// rounding a value for it means coding it and decoding it again.
namespace gg::gltf {

/// A unit vector in two bytes. `w`, a tangent's sign, stays beside them.
[[nodiscard]] glm::i8vec4 to_octahedral(vec4 direction);
[[nodiscard]] vec4 from_octahedral(glm::i8vec4 code);

inline constexpr int least_rotation_bits = 6, most_rotation_bits = 16;

/// A unit quaternion's three smallest components, in so many bits each. The largest comes back positive.
[[nodiscard]] glm::i16vec4 to_rotation_code(vec4 rotation, int bits);
[[nodiscard]] vec4 from_rotation_code(glm::i16vec4 code);

/// A rotation near the given one whose code holds it exactly.
[[nodiscard]] vec4 snapped_rotation(vec4 rotation, int bits);

}  // namespace gg::gltf
