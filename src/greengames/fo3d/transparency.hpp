#pragma once

#include <functional>
#include <span>

#include "greengames/fo3d/character.hpp"

namespace gg::fo3d {

/// How the pixels of an image file ask to be drawn. This library decodes no image itself.
using AlphaModeOf = std::function<AlphaMode(ByteView file, const std::string& name)>;

/// Gives each opaque material of an outfit the transparency of a texture that the description put on it. An image that
/// a mesh file itself draws as opaque stays so everywhere, since its alpha means something else.
void add_transparency(std::span<Material> materials, const Character& character, const Outfit& outfit,
                      const AlphaModeOf& alpha_mode_of);

}  // namespace gg::fo3d
