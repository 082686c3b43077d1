#pragma once

#include "greengames/model/model.hpp"

namespace gg::sources {

/// For formats that cannot state a filter: a material whose colours are pixel art is drawn with sharp pixels, in that
/// map and in its others of the same size. The images are loaded.
void keep_pixel_art_sharp(Model& model);

}  // namespace gg::sources
