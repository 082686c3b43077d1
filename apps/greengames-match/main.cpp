#include <fmt/format.h>

#include <array>

#include "common/program.hpp"
#include "common/watchdog.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/output_guard.hpp"
#include "transcript.hpp"

namespace gg::commands {
namespace {

constexpr world::Tick default_ticks = 10 * world::ticks_per_second;

world::Recording read_expected(const std::string& file, const Host& host) {
  world::Recording expected = world::read_recording(file, host);
  if (expected.hashes.empty()) {
    throw Refusal(Code::malformed_recording, {file}, "it has no hashes to compare with",
                  "pass it as --entradas, with --grabar and a new name to make a recording of it");
  }
  return expected;
}

world::Tick length_of(const world::Recording& recording) {
  if (!recording.hashes.empty()) return recording.last_tick();
  return recording.inputs.empty() ? default_ticks : recording.last_tick() + world::ticks_per_second;
}

/// Reports GB882 where the tick just played is not as recorded.
bool agrees(const script::Match& match, const world::Recording& expected, const std::string& file,
            cli::Report& report) {
  const world::Tick tick = match.world().tick();
  if (tick >= std::ssize(expected.hashes) || expected.hashes[tick] == match.world().hash()) return true;
  const bool same_game = expected.game.empty() || expected.game == match.recording().game;
  report.diagnostics.error(Code::match_differs, {file},
                           fmt::format("tick {} is the first that differs: its hash is {}, and {} was recorded", tick,
                                       world::hash_text(match.world().hash()), world::hash_text(expected.hashes[tick])),
                           same_game
                               ? "if the game was changed on purpose, record it again with --entradas and --grabar"
                               : fmt::format("it is a recording of another game, \"{}\"", expected.game));
  report.fields.field("firstDifferentTick", tick);
  return false;
}

void simulate(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::optional<std::int64_t> given_ticks = arguments.integer("--cuadros", 0, world::max_ticks);
  const std::optional<std::int64_t> given_seed = arguments.integer("--semilla", 0, world::max_seed);
  const std::optional<std::string> check = arguments.text("--comprobar");
  const world::Recording expected = check ? read_expected(*check, host) : world::Recording();
  const world::Recording inputs =
      arguments.has("--entradas") ? world::read_recording(*arguments.text("--entradas"), host) : expected;
  const world::Tick ticks = given_ticks.value_or(length_of(check ? expected : inputs));
  const std::uint64_t seed =
      given_seed ? *given_seed : inputs.seed.value_or(expected.seed.value_or(script::default_seed));

  const game::Game game = script::load_game(*arguments.text("GAME"), report.diagnostics, host);
  if (report.diagnostics.has_errors()) return;
  const std::optional<std::string> output = arguments.text("--grabar");
  if (output) {
    world::check_recording_target(*output, host);
    game::OutputGuard(host).check(*output);  // Of what was read, only the recording being played may be replaced.
  }
  app::Watchdog watchdog(report);
  script::Match match(game, seed, host);
  Transcript transcript(report);
  bool agreed = true;
  for (;; match.step(inputs.input_at(match.world().tick() + 1))) {
    watchdog.beat();
    transcript.add_tick(match);
    if (match.failure()) report.diagnostics.add(*match.failure());
    agreed = agrees(match, expected, check.value_or(""), report);
    if (!agreed || match.failure() || match.world().tick() == ticks) break;
  }

  if (output) {
    const std::array<Path, 2> played{arguments.text("--entradas").value_or(""), check.value_or("")};
    const bool cut_short = !agreed || match.world().tick() < std::max(inputs.last_tick(), expected.last_tick());
    game::attempt(report.diagnostics,
                  [&] { world::save_recording(*output, match.recording(), played, cut_short, host); });
  }
  report.fields.field("seed", seed);
  transcript.finish(match);
  if (check && !report.diagnostics.has_errors()) {
    report.text += fmt::format("ticks 0 to {} are as recorded\n", std::min(ticks, expected.last_tick()));
  }
}

cli::Command simulate_command() {
  return {
      .name = "simular",
      .alias = "simulate",
      .summary = "Run a game without a window",
      .examples = {"greengames simular games/mi-juego --cuadros 600",
                   "greengames simular games/mi-juego --entradas ruta.json --grabar partida.json",
                   "greengames simular mi-juego.ggx --comprobar partida.json"},
      .options =
          {
              {.name = "GAME", .help = "A game folder or a .ggx", .required = true},
              {"--cuadros", "--ticks", "N",
               "Ticks to play, 60 to a second (default: a recording's length, a second past the last input, or 600)"},
              {"--semilla", "--seed", "S", "The seed of Math.random (default: the file's, or 1)"},
              {"--entradas", "--inputs", "FILE", "Take the player's inputs from an input file or a recording"},
              {"--grabar", "--record", "FILE", "Write the seed, the inputs and each tick's hash"},
              {"--comprobar", "--check", "FILE", "Replay a recording, and name the first tick that differs"},
          },
      .run = simulate,
  };
}

}  // namespace
}  // namespace gg::commands

int main(int argc, char** argv) { return gg::app::run({gg::commands::simulate_command()}, argc, argv); }
