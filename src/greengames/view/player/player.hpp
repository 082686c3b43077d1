#pragma once

#include <memory>

#include "greengames/platform/window/window.hpp"
#include "greengames/script/match.hpp"
#include "greengames/view/player/mixer.hpp"

namespace gg::view {

/// A button of the application's own. `act` is called from `Player::frame`, and may call `Player::play`.
struct MenuEntry {
  std::string label;
  std::function<void()> act;
};

struct PlayOptions {
  bool shadows = true;
  world::Recording replay;  ///< Plays first; the player takes over where it ends.
  world::Tick last_tick = world::max_ticks;
  std::function<void(const world::Line&)> on_console;  ///< Gets each line that the script logs.
  std::function<void(const Diagnostic&)> on_warning;   ///< Gets each of the script's, in place of the log.
  std::vector<MenuEntry> entries;                      ///< Are offered in a pause, and with a fault.
  bool can_quit = true;
  bool follows_files = false;  ///< Whether a fault says that saving a file is enough.
  SoundDecoder decode_sound = decode_for_mixing;
  world::Tick skip_to = 0;  ///< Up to this tick, the replay runs as fast as it can, and silently.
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

  /// Goes on with another match, perhaps of another game. The one before is no longer used.
  void play(script::Match& match, PlayOptions options);
  /// Stops the match and shows these, until the next `play` or an empty list.
  void show_faults(std::vector<Diagnostic> faults);

 private:
  class Session;
  std::unique_ptr<Session> session_;
};

}  // namespace gg::view
