#pragma once

#include "greengames/core/files.hpp"
#include "greengames/core/host.hpp"
#include "greengames/platform/window/window.hpp"
#include "greengames/workshop/typed_options.hpp"

namespace gg::workshop {

struct Options {
  Path file;  ///< To open at once; may be empty.
  Path game;  ///< Where imports go, until the user chooses another folder.
  bool shadows = true;
  /// Gets a line for each file that is opened or imported, or else its errors.
  std::function<void(std::string_view)> on_log;
  std::string profile;  ///< As `profile::find` takes it, to save loose files rather than import into the game.
  TypedOptions typed;
};

/// Runs the workshop until its window is closed, and returns the path of each file that it imported or saved.
/// Work that is unfinished then is cancelled.
std::vector<Path> run(Window& window, const Options& options, const Host& host = {});

}  // namespace gg::workshop
