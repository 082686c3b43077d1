#pragma once

#include "greengames/fit/internal/bake/transfer.hpp"

namespace gg::fit {

/// The maps of one page. Roughness, metalness and occlusion share an image, as in glTF.
struct PageMaps {
  media::Bitmap color, normal, surface, emissive;
};

/// Paints the page that the `parts` of a figure are unwrapped on. Each chart goes on a little past its edge, and the
/// rest is filled smoothly. Emission is divided by `brightest`, and is left empty where that is zero.
[[nodiscard]] PageMaps paint_page(const Figure& figure, std::span<const Figure::Part* const> parts,
                                  const Transfer& transfer, int side, float brightest, const Host& host);

}  // namespace gg::fit
