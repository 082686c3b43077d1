#pragma once

#include "greengames/fbx/internal/material/textures.hpp"
#include "greengames/profile/profile.hpp"

namespace gg::fbx {

struct Look {
  Material material;
  std::vector<UvSource> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.
  SeparateMaps maps;
  bool uses_vertex_colors = false;  ///< Otherwise a mesh's first colour set is a mask for some engine's shader.
  bool lost_layers = false;         ///< Some map is only one of the images that its texture combines.

  /// Its normal or bump map.
  [[nodiscard]] const Texture& relief() const {
    return maps.bump.image != none ? maps.bump : material.texture(TextureSlot::normal);
  }
};

/// Converts a material, which may be `none` for the default one. `textures` is null to leave those out. `painter` is
/// the node whose own texture, as old exporters connect it, stands in for a colour map; or `none`.
[[nodiscard]] Look read_look(const ObjectGraph& document, int object, int painter, Textures* textures,
                             const profile::Profile& profile);

}  // namespace gg::fbx
