#pragma once

#include <memory>

#include "greengames/platform/window/window.hpp"
#include "greengames/script/match.hpp"

namespace gg::view {

struct PlayOptions {
  bool shadows = true;
  world::Recording replay;  ///< Plays first; the player takes over where it ends.
  world::Tick last_tick = world::max_ticks;
  std::function<void(const world::Line&)> on_console;  ///< Gets each line that the script logs.
};

/// Plays a match in a window, with sound. The loop is the application's: it calls `frame` until that is false.
class Player {
 public:
  /// Loads the game's models and sounds. The window, the match and `log` outlive the player. Its warnings are GB904
  /// for no sound, and GB905 where the match departs from the replay's hashes.
  Player(Window& window, script::Match& match, PlayOptions options, Diagnostics& log, const Host& host = {});
  ~Player();

  /// Takes input, runs the ticks that `seconds` more call for, and draws, without sleeping. False once the player has
  /// quit or `last_tick` is reached.
  [[nodiscard]] bool frame(float seconds);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace gg::view
