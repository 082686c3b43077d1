#pragma once

#include "greengames/game/game.hpp"
#include "greengames/model/model.hpp"

namespace gg::game {

/// One of a valid game's models.
[[nodiscard]] Model read_model(const Game& game, const ModelAsset& asset, const Host& host = {});

/// The same with the further models of its wardrobe joined to it: each node of those that has the name of
/// one of its own follows that one. Every part is there at once, for an outfit to hide some.
[[nodiscard]] Model with_wardrobe(const Game& game, const ModelAsset& asset, const Host& host = {});

}  // namespace gg::game
