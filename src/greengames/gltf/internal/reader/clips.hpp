#pragma once

#include <span>

#include "greengames/gltf/internal/reader/document.hpp"

namespace gg::gltf {

/// Reads the channels that move nodes; nothing where there is none. `node_of` maps the file's nodes to the model's.
[[nodiscard]] std::optional<Clip> read_clip(const GltfFile& document, Json animation, std::span<const int> node_of);

}  // namespace gg::gltf
