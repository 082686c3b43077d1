#pragma once

#include <SDL3/SDL_events.h>

/// Joins SDL 3 to Dear ImGui, whose package has no backend for it.
namespace gg::view {

/// Sets up the clipboard, and navigation by keyboard and gamepad.
void connect_imgui();

/// `scale` takes the window's coordinates to ImGui's.
void send_to_imgui(const SDL_Event& event, float scale);

/// Asks the system for typed text only while a field has the focus, so that a held key opens no accent picker in a
/// game.
void update_text_input(SDL_Window* window);

}  // namespace gg::view
