#pragma once

#include "greengames/core/host.hpp"
#include "greengames/fit/internal/surface/layout.hpp"
#include "greengames/media/image/image.hpp"
#include "greengames/model/model.hpp"

namespace gg::fit {

/// Paints one tile of a page's image for `slot`: the material's map, if it has one, times its factors. The
/// metallic-roughness image also takes the occlusion map, in red. Tiles of one image may be painted side by side.
void paint_tile(media::Bitmap& page, const TilePlace& tile, TextureSlot slot, const Material& material,
                const std::vector<Image>& images, const Host& host);

}  // namespace gg::fit
