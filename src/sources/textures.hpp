#pragma once

#include "greengames/core/diagnostic.hpp"
#include "greengames/sources/read.hpp"
#include "greengames/sources/search.hpp"

namespace gg::sources {

/// Gives each image of `source.model` bytes that decode, and adds the files used to `source.files`. A file found
/// elsewhere than written is noted in `log`. An image that is missing (GB847) or does not decode (GB848) is taken out
/// of the model, with a warning.
void load_textures(Source& source, SearchArea& area, Diagnostics& log);

}  // namespace gg::sources
