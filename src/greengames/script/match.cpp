#include "greengames/script/match.hpp"

#include <fmt/format.h>

#include "greengames/core/codes.hpp"
#include "greengames/script/internal/expectation.hpp"
#include "greengames/script/internal/interpreter.hpp"

namespace gg::script {

void check_scripts(const game::Game& game, Diagnostics& problems) {
  script_check::check_scripts(sources_of(game), problems);
}

game::Game load_game(const Path& path, Diagnostics& problems, const Host& host) {
  return game::load(path, check_scripts, problems, game::Boxes::all, host);
}

Match::Match(const game::Game& game, std::uint64_t seed, const Host& host)
    : host_(host),
      world_(game, seed, host),
      console_(std::make_unique<Console>()),
      interpreter_(std::make_unique<Interpreter>(world_, *console_, host)),
      recording_{.game = game.manifest.id, .seed = seed} {
  play_tick({}, [&] { interpreter_->start(); });
}

Match::~Match() = default;

void Match::step(const world::Input& input) {
  if (cancelled_) throw Cancelled();
  if (failure_) return;
  console_->log.clear();
  console_->warnings.clear();
  play_tick(world::sanitized(input), [&] {
    world_.begin_tick(input);
    interpreter_->advance();
  });
}

void Match::play_tick(const world::Input& input, const std::function<void()>& phases) {
  try {
    phases();
    if (interpreter_->wants_restart()) {
      interpreter_.reset();  // First, so that two never take their memory at once.
      interpreter_ = std::make_unique<Interpreter>(world_, *console_, host_);
      world_.restart();
      interpreter_->start();
    }
  } catch (const Refusal& refusal) {
    failure_ = refusal.diagnostic;
    failure_->message += fmt::format(" (tick {})", world_.tick());
    if (failure_->code == Code::too_crowded) failure_->place = {game::path_of_scene(world_.scene_id())};
  } catch (const Cancelled&) {
    cancelled_ = true;
    throw;
  }
  world_.end_tick();
  recording_.add_tick(input, world_.hash());
}

std::span<const world::Line> Match::log() const { return console_->log; }

std::span<const Diagnostic> Match::warnings() const { return console_->warnings; }

std::optional<Diagnostic> Match::check(const world::Expectation& expected, const std::string& file) {
  const std::optional<std::string> why = why_untrue(*interpreter_, expected.expression);
  if (!why) return std::nullopt;
  return Diagnostic{Severity::error,
                    Code::unmet_expectation,
                    {file, expected.line},
                    fmt::format("after tick {}, `{}` {}", world_.tick(), expected.expression, *why),
                    "correct the game or its inputs, or else the expectation"};
}

}  // namespace gg::script
