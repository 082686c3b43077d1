#pragma once

#include "greengames/fbx/internal/material/textures.hpp"
#include "greengames/profile/profile.hpp"

namespace gg::fbx {

/// What a mesh's first colour set does under a material. FBX has no word for it.
enum class VertexColors : std::uint8_t {
  unused,   ///< The material has a map or a colour of its own, so the set is a mask for some engine's shader.
  replace,  ///< The material is the grey that programs start with, and the mesh was painted instead.
  multiply  ///< A node of the material's graph reads the set.
};

struct Look {
  Material material;
  std::vector<UvSource> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.
  SeparateMaps maps;
  VertexColors vertex_colors = VertexColors::unused;
  bool lost_layers = false;  ///< Some map is only one of the images that its texture combines.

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
