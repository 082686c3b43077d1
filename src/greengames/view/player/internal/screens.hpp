#pragma once

#include "greengames/world/world.hpp"

/// What is written over a game.
namespace gg::view {

enum class Screen { game, pause, credits, quit };

/// The script's message, and for the first seconds a line about the controls.
void draw_messages(const world::World& world, bool replaying);

/// Draws the pause menu or the credits, and returns the screen that the player chose, or the same one.
[[nodiscard]] Screen draw_menu(Screen screen, const game::Game& game);

/// Shows what ended the match. True once the player has dismissed it.
[[nodiscard]] bool draw_failure(const Diagnostic& failure);

}  // namespace gg::view
