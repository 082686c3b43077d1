#pragma once

#include "greengames/import/asset.hpp"

namespace gg::import {

/// One asset that was made smaller for a package.
struct Lightened {
  std::string path;  ///< In the package. Its extension may differ from that in the folder.
  std::uint64_t bytes_before = 0;
  std::uint64_t bytes = 0;
  bool from_source = false;  ///< Whether it was made from its remembered source, and not from the game's file.
  float loss = 0;            ///< What that added, on the scale of a visible loss.
};

/// Changes the `files` of a valid game so that they pack, taking bytes from whichever models, textures and sounds lose
/// least by it, and says so in their credits. `game` is where they were read from, and is not changed. Throws GB785
/// where the game cannot be made small enough.
[[nodiscard]] std::vector<Lightened> lighten_to_pack(game::Files& files, const Path& game, const Host& host = {});

}  // namespace gg::import
