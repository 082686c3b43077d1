#pragma once

#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"

namespace gg::retarget {

/// Appends `source`'s clips to `model`, matching bones by name. Both are settled, and stand as their readers left
/// them: call it before turning or resizing the model. Namespaces, units and the nodes above the skeleton may differ.
///
/// `file` is where `source` came from. A lone clip is named after it, without folder or extension (not yet a valid id,
/// nor unique); several keep their names. Bones without a match are listed in warning GB826. Throws GB825 where the two
/// have no bone in common, and GB827 where `source` has no clip.
void add_clips(Model& model, const Model& source, const std::string& file, Diagnostics& log, const Host& host = {});

}  // namespace gg::retarget
