#pragma once

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"

namespace gg::fo3d_bake {

struct Baked {
  int baked = 0;
  int up_to_date = 0;
  int removed = 0;   ///< Baked descriptions whose source is gone.
  int imported = 0;  ///< Mesh, clip and cut files that had to be read.
};

/// Makes `output` the baked mirror of the descriptions at or below `folder`, doing only the work that changes call
/// for. Where any description has an error, `output` stays as it was. It replaces and removes only baked files.
/// The sources come from `host`; `output` is always among the system's files.
Baked bake(const Path& folder, const Path& output, Diagnostics& log, const Host& host = {});

}  // namespace gg::fo3d_bake
