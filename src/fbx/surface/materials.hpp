#pragma once

#include "greengames/fbx/surface/textures.hpp"

namespace gg::fbx {

struct Look {
  Material material;
  std::vector<UvSource> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.
  bool lost_maps = false;         ///< It has a metalness or opacity image that glTF has no place for.
};

/// Converts a material. `textures` is null to leave those out.
[[nodiscard]] Look read_look(const Document& document, int object, Textures* textures);

}  // namespace gg::fbx
