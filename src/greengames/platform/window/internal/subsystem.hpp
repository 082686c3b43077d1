#pragma once

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

namespace gg {

/// Starts a part of SDL, which would catch SIGINT and SIGTERM unless told not to. It is told so only for this call,
/// and only where the application has not said what it wants.
[[nodiscard]] inline bool start_subsystem(SDL_InitFlags subsystem) {
  const bool unsaid = SDL_GetHint(SDL_HINT_NO_SIGNAL_HANDLERS) == nullptr;
  if (unsaid) SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  const bool started = SDL_InitSubSystem(subsystem);
  if (unsaid) SDL_ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
  return started;
}

}  // namespace gg
