#pragma once

#include <SDL3/SDL_events.h>

#include <string>

/// Joins SDL 3 to Dear ImGui, whose package has no backend for it.
namespace gg::view {

/// Sets up the clipboard, and navigation by keyboard and gamepad. `pasted` holds what ImGui last took from it.
void connect_imgui(std::string& pasted);

/// `scale` takes the window's coordinates to ImGui's.
void send_to_imgui(const SDL_Event& event, float scale);

}  // namespace gg::view
