#pragma once

#include "greengames/script/match.hpp"
#include "greengames/view/ui/window.hpp"

namespace gg::view {

struct PlayOptions {
  WindowOptions window;
  world::Recording replay;  ///< Plays first; the player takes over where it ends.
  world::Tick last_tick = world::max_ticks;
};

/// Plays a match in a window, with sound, until the player quits or `last_tick` is reached. The script's console goes
/// to stderr. Warnings go to `log`: GB904 for no sound, GB905 where the match departs from the replay's hashes.
void play(script::Match& match, const PlayOptions& options, Diagnostics& log);

}  // namespace gg::view
