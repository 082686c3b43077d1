#pragma once

#include <span>

#include "greengames/fit/internal/measure/poser.hpp"

namespace gg::fit {

/// Rounds the weights of a skin's primitives so that each vertex's codes sum exactly to one: to 8 bits where that
/// moves no vertex farther than `allowed` in any of `poses`, else to 16. Returns the farthest movement, in metres.
[[nodiscard]] float quantize_weights(std::span<Primitive* const> primitives, const Skin& skin,
                                     std::span<const std::vector<mat4>> poses, float allowed);

}  // namespace gg::fit
