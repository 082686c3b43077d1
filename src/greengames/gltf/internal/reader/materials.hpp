#pragma once

#include "greengames/gltf/internal/reader/document.hpp"

namespace gg::gltf {

/// Where one of the model's UV sets comes from: a TEXCOORD attribute under a KHR_texture_transform.
struct UvSource {
  int texcoord = 0;
  vec2 offset{0};
  float rotation = 0;
  vec2 scale{1};

  bool operator==(const UvSource&) const = default;
};

/// Fills the model's materials, in the file's order, and images. Returns each material's UV sets.
[[nodiscard]] std::vector<std::vector<UvSource>> read_materials(const GltfFile& document, Model& model,
                                                                Diagnostics& log);

}  // namespace gg::gltf
