#pragma once

#include <span>
#include <vector>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"

namespace gg::fo3d_bake {

struct CheckOptions {
  bool syntax_only = false;  ///< Opens descriptions, `fo3d.json` and its scripts, and no other file.
  /// First rewrites removed spellings in place, in included and attached files too. It needs the system's files.
  bool migrate = false;
  bool engine = false;  ///< Also warns of what the FOnline engine would refuse or draw otherwise.
};

struct Checked {
  int descriptions = 0;
  std::vector<std::string> rewritten;  ///< The files that were migrated.
};

/// Checks descriptions, and folders of them, reporting every fault once, with the count of descriptions that it
/// reaches.
Checked check(std::span<const Path> paths, const CheckOptions& options, Diagnostics& log, const Host& host = {});

}  // namespace gg::fo3d_bake
