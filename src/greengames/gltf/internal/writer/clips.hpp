#pragma once

#include "greengames/gltf/internal/writer/storage.hpp"

namespace gg::gltf {

/// Writes the member "animations".
void write_clips(const Model& model, JsonWriter& json, Storage& storage);

}  // namespace gg::gltf
