#pragma once

#include <memory>

#include "greengames/core/watcher.hpp"
#include "greengames/view/player/player.hpp"

namespace gg::commands {

/// A match that follows its game's files. When they change, a new match plays the same inputs up to the same tick.
class LiveGame {
 public:
  /// `game` was loaded from `path`, and is valid. The host outlives this.
  LiveGame(Path path, game::Game game, view::PlayOptions options, const Host& host);

  [[nodiscard]] const script::Match& match() const { return *now_->match; }
  /// Plays in a window until the player quits. `on_frame` is called after each.
  void play(Window& window, Diagnostics& log, const std::function<void()>& on_frame);

 private:
  struct Version {
    std::shared_ptr<const game::Game> game;
    std::optional<script::Match> match;
  };

  void watch();
  void reload(view::Player& player);
  void start(view::Player& player, std::shared_ptr<const game::Game> game, view::PlayOptions options);

  Path path_;
  view::PlayOptions options_;  ///< As they were given.
  const Host& host_;
  std::unique_ptr<Version> now_;
  Watcher watcher_;
  std::vector<Path> suspects_;  ///< The files of the last load, which may have been refused for one of them.
  world::Recording played_;     ///< The inputs to play again after a change.
  world::Tick played_ticks_ = 0;
};

}  // namespace gg::commands
