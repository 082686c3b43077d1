#pragma once

#include <span>
#include <vector>

#include "greengames/import/store.hpp"

namespace gg::import {

/// A game holds 160 assets, so more sources than this mean that the wrong folder was named.
inline constexpr std::size_t most_files = 2000;

/// Why an import was done again.
struct Staleness {
  std::vector<Path> files;  ///< Those that changed, went or appeared.
  bool options = false;
  bool asset_gone = false;
};

struct Imported {
  Asset asset;  ///< With its `model` only where the batch is of one file.
  Stored stored;
  Staleness staleness;
};

/// A file in a folder that only accompanies the assets.
struct PassedOver {
  enum class Why : std::uint8_t { other_format, map, preview };

  Path file;
  Why why;
};

struct Batch {
  std::vector<Imported> imported;
  std::size_t failed = 0;
  std::vector<PassedOver> passed_over;
  std::size_t up_to_date = 0;  ///< Imports that did not need doing again.
};

/// Converts files, and the files in folders and .zip archives, side by side, and stores them in order. A file that
/// fails adds its error to `log` and does not stop the rest. In a folder, each asset is taken in its best format, and
/// the models' maps and previews are passed over. Once the game has no room for a kind of asset, no more of it is
/// converted. Throws GB864 where there are more than `most_files`. Where the host cancels, the assets stored so far
/// stay.
[[nodiscard]] Batch import_files(std::span<const Path> paths, const Path& game, const Options& options,
                                 Diagnostics& log, const Host& host = {});

}  // namespace gg::import
