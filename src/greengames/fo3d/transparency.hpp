#pragma once

#include <functional>
#include <span>

#include "greengames/core/files.hpp"
#include "greengames/fo3d/character.hpp"

namespace gg::fo3d {

/// How the pixels of an image file ask to be drawn. This library decodes no image itself.
using AlphaModeOf = std::function<AlphaMode(ByteView file, const std::string& name)>;

/// Whether the file's format is glTF, whose materials say what a texture's alpha means.
[[nodiscard]] bool states_transparency(const Path& mesh_file);

/// Gives each opaque material of an outfit the transparency of its texture. Only glTF says for itself: an image that
/// such a file draws as opaque stays so everywhere, since its alpha means something else.
void add_transparency(std::span<Material> materials, const Character& character, const Outfit& outfit,
                      const AlphaModeOf& alpha_mode_of);

}  // namespace gg::fo3d
