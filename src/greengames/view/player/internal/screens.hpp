#pragma once

#include "greengames/view/player/player.hpp"

/// What is written over a game.
namespace gg::view {

enum class Screen { game, pause, credits, quit };

/// What the player chose in a menu.
struct Chosen {
  Screen screen = Screen::game;
  std::function<void()> act;  ///< That of an entry, or none.
};

void draw_message(const world::World& world);

/// Lines about the controls, which fade once the player has had them for some `seconds`.
void draw_hint(const game::Manifest& manifest, float seconds);

/// A word at the foot of the screen.
void draw_status(std::string_view text, float opacity = 1);

/// Draws the pause menu or the credits.
[[nodiscard]] Chosen draw_menu(Screen screen, const game::Game& game, const PlayOptions& options);

/// Shows what keeps the game from going on.
[[nodiscard]] Chosen draw_faults(std::span<const Diagnostic> faults, const PlayOptions& options);

}  // namespace gg::view
