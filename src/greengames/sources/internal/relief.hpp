#pragma once

#include "greengames/media/image/channels.hpp"

/// Exporters put normal maps, grey height maps and colour maps alike in a material's bump slot.
namespace gg::sources {

enum class Relief : std::uint8_t { tangent_normals, object_normals, heights };

/// What the pixels of a bump map hold.
[[nodiscard]] Relief relief_of(const media::Bitmap& bitmap);

/// The normal map of a surface that one channel raises, at its fullest by a hundredth of the image's width. It is
/// empty where the surface is level. With `tiles`, each edge meets the opposite one.
[[nodiscard]] media::Bitmap normals_of_heights(const media::Bitmap& heights, media::Channel channel, bool tiles);

}  // namespace gg::sources
