#pragma once

#include <string>
#include <vector>

#include "greengames/import/asset.hpp"
#include "greengames/import/internal/locked_game.hpp"

namespace gg::import {

/// A model's wardrobe table and further models, by path. They come and go with the model.
struct WardrobeFiles : game::Files {
  [[nodiscard]] static WardrobeFiles of(const Asset& asset);
  /// Those that the game has, for its model `id`.
  [[nodiscard]] static WardrobeFiles in(const LockedGame& game, const std::string& id);

  /// For `Written`. Zero where there are none.
  [[nodiscard]] std::uint64_t hash() const;
  /// The further models, as credits name them.
  [[nodiscard]] std::vector<std::string> resources() const;
  /// Keeps copies where they are not what an import wrote.
  void set_aside_own_work(LockedGame& game, const std::string& id, Diagnostics& log) const;
};

/// Whether the model's table is there, and every model that it names.
[[nodiscard]] bool has_whole_wardrobe(const LockedGame& game, const std::string& id);

/// The id of the model whose wardrobe has the further model `id`, or empty.
[[nodiscard]] std::string wardrobe_owner(const LockedGame& game, const std::string& id);

}  // namespace gg::import
