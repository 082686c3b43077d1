#pragma once

#include "greengames/game/fields.hpp"
#include "greengames/game/layout.hpp"
#include "greengames/import/options.hpp"

/// An import's options, as importaciones.json holds them.
namespace gg::import {

/// A JSON object on one line, with the options that are set and that bear on an asset of that kind.
[[nodiscard]] std::string write_recipe(const Options& options, game::AssetKind kind);

/// Faults go to `read`.
[[nodiscard]] Options read_recipe(Json recipe, const game::Fields& read);

/// Puts `changed(path)` in the place of each path among the options.
void map_paths(Options& options, const auto& changed) {
  for (Path& file : options.animations) file = changed(file);
  for (convert::ColorMap& map : options.color_maps) map.file = changed(map.file);
}

}  // namespace gg::import
