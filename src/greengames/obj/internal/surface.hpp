#pragma once

#include "greengames/obj/classic_material.hpp"
#include "greengames/obj/internal/statements.hpp"

namespace gg::obj {

/// A material in the model, and how its maps are laid on.
struct Surface {
  int material = none;
  std::vector<MapPlacement> uv_sets;  ///< What each `Texture::uv_set` of the material stands for.

  /// The primitive's UV sets, from its coordinates as the file has them.
  [[nodiscard]] std::vector<std::vector<vec2>> lay(const std::vector<vec2>& uvs) const;
};

/// Adds the material that the statements describe.
[[nodiscard]] Surface add_surface(const Statements& stated, MaterialMaker& maker, const profile::Profile& profile);

}  // namespace gg::obj
