#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/game/layout.hpp"

namespace gg::import {

struct Removed {
  game::AssetName asset;
  std::vector<std::string> files;  ///< Within the game.
  std::string credit;              ///< As it was written; empty where there was none.
};

/// Removes assets, named as for `reimport`, with their credits, their collision files and the memory of their imports.
/// A file that no import made is first copied to originales/, with warning GB746. Where the scene or a script names any
/// of them, `log` gets error GB873 and nothing is removed. Throws GB860 where `game` is none, and GB872 for an id that
/// is unknown or that assets of several kinds have.
[[nodiscard]] std::vector<Removed> remove_assets(const Path& game, std::span<const std::string> ids, Diagnostics& log);

}  // namespace gg::import
