#pragma once

#include "greengames/fbx/internal/surface/textures.hpp"
#include "greengames/fbx/read.hpp"

namespace gg::fbx {

struct Look {
  Material material;
  std::vector<UvSource> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.
  SeparateMaps maps;
};

/// Converts a material. `textures` is null to leave those out.
[[nodiscard]] Look read_look(const ObjectGraph& document, int object, Textures* textures);

}  // namespace gg::fbx
