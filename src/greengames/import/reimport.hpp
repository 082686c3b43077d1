#pragma once

#include <functional>

#include "greengames/import/batch.hpp"

namespace gg::import {

struct ReimportOptions {
  /// "robot", or "modelos/robot" where a texture or sound has that id too. Empty for every remembered asset.
  std::vector<std::string> ids;
  /// Changes an asset's remembered options, for good. They come with no collision type and no credit, which the game's
  /// files hold; setting either imports the asset again.
  std::function<void(Options&)> adjust;
  bool even_if_unchanged = false;
};

/// Imports again each asset whose files or options have changed, or which is gone from the game. Where a source is
/// gone, the asset stays and `log` gets error GB869. Throws GB860 where `game` is none, and GB872 for an unknown id.
[[nodiscard]] Batch reimport(const Path& game, const ReimportOptions& options, Diagnostics& log, const Host& host = {});

/// A number that changes whenever `reimport` may have something new to do. It reads no source, and never throws.
[[nodiscard]] std::uint64_t sources_stamp(const Path& game, const Host& host = {});

}  // namespace gg::import
