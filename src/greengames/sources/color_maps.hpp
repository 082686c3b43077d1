#pragma once

#include "greengames/sources/read.hpp"

/// Packs often ship their colour maps apart, for the user to assign in an engine.
namespace gg::sources {

/// Makes the image in `file` the colour of the materials named `material`, or where that is empty of every surface that
/// has UVs and no colour map. The file joins `source.files`. Throws GB818 where the named material does not exist or
/// has no UVs, and as reading and decoding do. Where no surface takes an unnamed map, GB818 is a warning.
void give_color_map(Source& source, const std::string& material, const Path& file, Diagnostics& log,
                    const Host& host = {});

/// Warns, as GB817, where white or grey materials have UVs but no colour map, and an image near the model's file is
/// named like them, like the model, or as the pack's atlas. It lists folders, and opens no file.
void propose_color_maps(const Source& source, Listings* listings, Diagnostics& log, const Host& host = {});

}  // namespace gg::sources
