#pragma once

#include "greengames/model/math.hpp"

namespace gg::contract {

/// Whether a node's matrix passes as translation, rotation and scale by the Khronos validator's measure: rebuilt from
/// those, its 1-norm moves by under 5e-5. A long translation can hide shear from that; `is_decomposable` sees it.
[[nodiscard]] bool passes_as_transform(const mat4& matrix);

}  // namespace gg::contract
