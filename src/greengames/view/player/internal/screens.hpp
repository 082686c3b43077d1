#pragma once

#include "greengames/world/world.hpp"

/// What is written over a game.
namespace gg::view {

enum class Screen { game, pause, credits, restart, quit };

void draw_message(const world::World& world);

/// Lines about the controls, which fade once the player has had them for some `seconds`.
void draw_hint(const game::Manifest& manifest, float seconds);

/// A word at the foot of the screen.
void draw_status(std::string_view text, float opacity = 1);

/// Draws the pause menu or the credits, and returns the screen that the player chose, or the same one.
[[nodiscard]] Screen draw_menu(Screen screen, const game::Game& game, bool can_restart);

/// Shows what keeps the game from going on, and returns what the player chose, or `Screen::game`. A game that
/// `reloads` can be mended meanwhile.
[[nodiscard]] Screen draw_faults(std::span<const Diagnostic> faults, bool reloads);

}  // namespace gg::view
