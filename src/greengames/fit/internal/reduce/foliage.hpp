#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

[[nodiscard]] bool is_foliage(const Primitive& primitive);

/// Where `simplified` has lost much of the leaves of a marked `model`, removes whole leaves from that and grows the
/// rest to cover as much, in about as many triangles as they were left with. They are marked so that simplifying spares
/// them. Nothing, with no change, where there is no such foliage.
[[nodiscard]] std::optional<ThinnedFoliage> thin_foliage(Model& model, const Model& simplified);

}  // namespace gg::fit
