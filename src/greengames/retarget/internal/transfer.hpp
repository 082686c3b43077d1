#pragma once

#include "greengames/retarget/internal/pairing.hpp"

namespace gg::retarget {

/// One of `source`'s clips as it moves `model`. A bone that it does not move takes the source's rest pose.
[[nodiscard]] Clip transfer(const Clip& clip, const Model& source, const Model& model, const Pairing& pairing);

}  // namespace gg::retarget
