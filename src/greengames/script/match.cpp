#include "greengames/script/match.hpp"

#include <fmt/format.h>

#include "greengames/script/internal/interpreter.hpp"

namespace gg::script {

void check_scripts(const game::Game& game, Diagnostics& problems) {
  script_check::check_scripts(sources_of(game), problems);
}

game::Game load_game(const Path& path, Diagnostics& problems, const Host& host) {
  return game::load(path, check_scripts, problems, game::Boxes::all, host);
}

Match::Match(const game::Game& game, std::uint64_t seed, const Host& host)
    : world_(game, seed, host),
      interpreter_(std::make_unique<Interpreter>(world_, host)),
      recording_{.game = game.manifest.id, .seed = seed} {
  play_tick({}, &Interpreter::start);
}

Match::~Match() = default;

void Match::step(const world::Input& input) {
  if (cancelled_) throw Cancelled();
  if (failure_) return;
  const world::Input played = world::sanitized(input);
  world_.begin_tick(played);
  play_tick(played, &Interpreter::advance);
}

void Match::play_tick(const world::Input& input, void (Interpreter::*phases)()) {
  try {
    (interpreter_.get()->*phases)();
  } catch (const Refusal& refusal) {
    failure_ = refusal.diagnostic;
    failure_->message += fmt::format(" (tick {})", world_.tick());
  } catch (const Cancelled&) {
    cancelled_ = true;
    throw;
  }
  world_.end_tick();
  recording_.add_tick(input, world_.hash());
}

std::span<const world::Line> Match::log() const { return interpreter_->log(); }

}  // namespace gg::script
