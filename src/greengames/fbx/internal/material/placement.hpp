#pragma once

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

/// The full name of the property in which a bitmap of 3ds Max's shader graphs keeps its file, as in
/// "3dsMax|OSLBitmap3|Filename". Empty for any other texture.
[[nodiscard]] std::string_view file_property(const Record& texture);

/// What turns a mesh's texture coordinates into the image's. V points up in both.
[[nodiscard]] mat3 uv_placement(const ObjectGraph& document, int texture);

}  // namespace gg::fbx
