#pragma once

#include "greengames/model/model.hpp"

namespace gg::gltf {

/// Gives a material the closest look to a coat, sheen or transmission that it cannot keep. Other extensions change
/// nothing. Only whether there are maps counts, not their pixels.
void imitate(const MaterialExtension& extension, Material& material);

}  // namespace gg::gltf
