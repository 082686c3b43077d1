#pragma once

#include "greengames/sources/read.hpp"
#include "greengames/sources/search.hpp"

namespace gg::sources::obj {

/// Reads the text of the OBJ file `source.files[0]` into a settled `source.model`, with its images left as paths.
/// Each `o` is a node, and each `g` a node below it. With `images` false, no image file is opened. Throws GB866.
void read(std::string_view text, Source& source, SearchArea& area, bool images, Diagnostics& log);

}  // namespace gg::sources::obj
