#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include "commands.hpp"
#include "common/program.hpp"

namespace {

/// What the libraries leave to an application.
void set_up_sdl() {
  SDL_SetAppMetadata("greengames", nullptr, "greengames");
  // Left to itself, SDL would fall back on a window that nobody can see. SDL_VIDEO_DRIVER still overrides this.
  const char* drivers = SDL_getenv("WAYLAND_DISPLAY") != nullptr ? "wayland,x11" : "x11";
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, drivers, SDL_HINT_DEFAULT);
  // Ctrl+C then closes the window as the user would, so a recording is still saved.
  SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "0", SDL_HINT_DEFAULT);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gg::commands;
  set_up_sdl();
  return gg::app::run({capture_command(), play_command(), workshop_command()}, argc, argv);
}
