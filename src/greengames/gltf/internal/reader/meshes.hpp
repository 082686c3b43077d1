#pragma once

#include <span>

#include "greengames/gltf/internal/reader/materials.hpp"

namespace gg::gltf {

/// One of the file's meshes with its morph targets at fixed weights.
struct MeshRequest {
  int mesh = none;
  std::vector<float> morph_weights;

  auto operator<=>(const MeshRequest&) const = default;
};

/// Reads a mesh's triangles. Points and lines give empty primitives. `uv_sources` is by material.
[[nodiscard]] Mesh read_mesh(const GltfFile& document, const MeshRequest& request,
                             std::span<const std::vector<UvSource>> uv_sources);

/// Whether a primitive is a list, strip or fan of triangles.
[[nodiscard]] bool has_triangles(Json primitive);

}  // namespace gg::gltf
