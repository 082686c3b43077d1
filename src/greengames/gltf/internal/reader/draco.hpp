#pragma once

#include <map>

#include "greengames/gltf/internal/reader/document.hpp"

namespace gg::gltf {

struct DracoMesh {
  std::vector<std::uint32_t> indices;
  std::map<std::string, Bytes, std::less<>> attributes;  ///< Packed as each one's accessor describes.
};

/// Decodes a primitive that has KHR_draco_mesh_compression.
[[nodiscard]] DracoMesh decode_draco(const GltfFile& document, Json primitive, Json compression);

}  // namespace gg::gltf
