#pragma once

#include "greengames/gltf/internal/reader/meshes.hpp"

namespace gg::gltf {

struct DrawnScene {
  std::vector<int> node_of;         ///< From the file's node to the model's, or `none`.
  std::vector<MeshRequest> meshes;  ///< What each of the model's mesh numbers stands for.
};

/// Fills the model's nodes and skins: those of the default scene, and any joints that it needs from outside.
[[nodiscard]] DrawnScene read_scene(const GltfFile& document, Model& model, Diagnostics& log);

}  // namespace gg::gltf
