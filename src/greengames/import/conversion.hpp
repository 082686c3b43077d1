#pragma once

#include "greengames/game/output_guard.hpp"
#include "greengames/import/batch.hpp"

namespace gg::import {

/// Converts models, and the models in folders and .zip archives, to GLBs of `options.budget.profile`, with no game.
///
/// An `output` that ends in .glb takes one model. Any other is a folder, in which a folder's models keep their layout.
/// Files are converted side by side, and each is written as it ends; its `Asset` keeps neither bytes nor model. One
/// that fails adds its error to `log`, writes nothing and does not stop the rest. Everything is read through `guard`'s
/// host.
[[nodiscard]] Batch convert_files(std::span<const Path> paths, const Path& output, const Options& options,
                                  Diagnostics& log, const game::OutputGuard& guard);

}  // namespace gg::import
