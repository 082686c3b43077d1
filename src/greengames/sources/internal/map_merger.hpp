#pragma once

#include "greengames/model/separate_maps.hpp"
#include "greengames/sources/internal/reading.hpp"

namespace gg::sources {

/// Puts the maps that other formats keep in images of their own into the channels where a `Material` has them.
void merge_maps(Model& model, std::span<const SeparateMaps> maps, Reading& reading);

}  // namespace gg::sources
