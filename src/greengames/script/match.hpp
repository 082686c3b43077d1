#pragma once

#include <memory>
#include <span>

#include "greengames/core/host.hpp"
#include "greengames/game/game.hpp"
#include "greengames/world/recording.hpp"
#include "greengames/world/world.hpp"

namespace gg::script {

class Interpreter;
struct Console;

inline constexpr std::uint64_t default_seed = 1;

/// The `game::ScriptChecker` that a game must pass before it is played.
void check_scripts(const game::Game& game, Diagnostics& problems);

/// `game::load` with the scripts checked. The result is fit to play only where no error was added to `problems`.
[[nodiscard]] game::Game load_game(const Path& path, Diagnostics& problems, const Host& host = {});

/// A game being played: its world and its script. Use it from one thread at a time.
class Match {
 public:
  /// Builds the scene and runs the top-level script code, as tick 0. `game` comes from `load_game`, and must outlive
  /// the match, as must the host's executor. Throws GB883 for a scene too crowded to set up, and GB884 without AVX2.
  explicit Match(const game::Game& game, std::uint64_t seed = default_seed, const Host& host = {});
  ~Match();

  /// Plays one tick, unless the match has failed. The host may cancel a script as it runs: this, or the constructor,
  /// then throws `Cancelled`, and the match plays no more.
  void step(const world::Input& input = {});

  /// What ended the match: a script error or a broken limit. The world stays readable.
  [[nodiscard]] const std::optional<Diagnostic>& failure() const { return failure_; }
  [[nodiscard]] const world::World& world() const { return world_; }
  /// What `console` wrote on the latest tick.
  [[nodiscard]] std::span<const world::Line> log() const;
  /// What looked like a mistake in the script on the latest tick. Each is given once in a match.
  [[nodiscard]] std::span<const Diagnostic> warnings() const;
  /// GB887 where an expression is not true now. It sees the main script's exports, and can change nothing in the world.
  /// `file` is for the message.
  [[nodiscard]] std::optional<Diagnostic> check(const world::Expectation& expected, const std::string& file);
  /// The seed, the inputs and the hashes so far. Save it as `world::to_text(recording())`.
  [[nodiscard]] const world::Recording& recording() const { return recording_; }

 private:
  void play_tick(const world::Input& input, const std::function<void()>& phases);

  Host host_;
  world::World world_;
  std::unique_ptr<Console> console_;
  std::unique_ptr<Interpreter> interpreter_;
  world::Recording recording_;
  std::optional<Diagnostic> failure_;
  bool cancelled_ = false;
};

}  // namespace gg::script
