#pragma once

#include "greengames/import/asset.hpp"
#include "greengames/import/internal/locked_game.hpp"

namespace gg::import {

/// What becomes of a model's collision file. The old type stays unless another is asked for. A computed hull is
/// computed again; a hand-written one is kept while it fits, and else is set aside.
struct CollisionUpdate {
  std::optional<game::CollisionType> type;  ///< Empty where the model has no such file.
  std::string text;                         ///< Empty where the file stays as it is.
  bool by_way_of_box = false;               ///< Whether the old file would be invalid for the new model.
  std::uint64_t hull_hash = 0;              ///< For `Written`.
};

[[nodiscard]] CollisionUpdate update_collision(LockedGame& game, const Asset& asset, bool model_changes,
                                               std::optional<game::CollisionType> asked, Diagnostics& log);

}  // namespace gg::import
