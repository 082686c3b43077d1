#pragma once

#include <SDL3/SDL_events.h>

/// Joins SDL 3 to Dear ImGui, whose package has no backend for it.
namespace gg::view {

/// Sets up the clipboard, and navigation by keyboard and gamepad.
void connect_imgui();

/// `scale` takes the window's coordinates to ImGui's.
void send_to_imgui(const SDL_Event& event, float scale);

}  // namespace gg::view
