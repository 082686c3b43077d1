#pragma once

#include <span>
#include <vector>

#include "greengames/import/store.hpp"

namespace gg::import {

/// A game holds 160 assets, so more files than this mean that the wrong folder was named.
inline constexpr std::size_t most_files = 2000;

struct Imported {
  Asset asset;  ///< With its `model` only where the batch is of one file.
  Stored stored;
};

struct Batch {
  std::vector<Imported> imported;
  std::size_t failed = 0;
};

/// Converts files, and the files in folders, side by side, then stores them in order. A file that fails adds its error
/// to `log` and does not stop the rest. An image in a folder is skipped where it is a texture of one of the models.
/// Throws GB864 where there are more than `most_files`. Where the host cancels, the assets stored so far stay.
[[nodiscard]] Batch import_files(std::span<const Path> paths, const Path& game, const Options& asked, Diagnostics& log,
                                 const Host& host = {});

}  // namespace gg::import
