#pragma once

#include "greengames/core/bytes.hpp"
#include "greengames/model/math.hpp"

namespace gg::robot {

/// From 0 to 1, the same for the same cell.
[[nodiscard]] float noise(int x, int y);

/// `paint` gives each pixel's sRGB and alpha, which are clamped to 0 and 1.
[[nodiscard]] Bytes draw_png(int width, int height, vec4 (*paint)(int x, int y));

}  // namespace gg::robot
