#pragma once

#include "greengames/game/game.hpp"

namespace gg::game {

/// Gives the game's models their wardrobes, and checks each against the models that it names. A table without a model
/// is no part of the game.
void read_wardrobes(Game& game, Diagnostics& problems);

}  // namespace gg::game
