#pragma once

#include "greengames/core/files.hpp"
#include "greengames/view/ui/window.hpp"

namespace gg::workshop {

struct Options {
  view::WindowOptions window{.size = {1280, 800}};
  Path file;  ///< To open at once; may be empty.
  Path game;  ///< Where imports go, until the user chooses another folder.
};

/// Runs the workshop until its window is closed, and returns the path of each asset that it imported.
/// What it opens and imports is logged on stderr.
std::vector<Path> run(const Options& options);

}  // namespace gg::workshop
