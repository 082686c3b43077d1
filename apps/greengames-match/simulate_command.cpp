#include "simulate_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "common/watchdog.hpp"
#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/fields.hpp"
#include "greengames/game/output_guard.hpp"
#include "transcript.hpp"

namespace gg::commands {
namespace {

constexpr world::Tick default_ticks = 10 * world::ticks_per_second;

world::Recording read_expected(const std::string& file, const game::Manifest* manifest, const Host& host) {
  world::Recording expected = world::read_recording(file, host, manifest);
  if (expected.hashes.empty()) {
    throw Refusal(Code::malformed_recording, {file}, "it has no hashes to compare with",
                  "pass it as --entradas, with --grabar and a new name to make a recording of it");
  }
  return expected;
}

world::Tick length_of(const world::Recording& recording) {
  const world::Tick last_expected = recording.expectations.empty() ? 0 : recording.expectations.back().tick;
  if (!recording.hashes.empty()) return std::max(recording.last_tick(), last_expected);
  if (recording.inputs.empty()) return recording.expectations.empty() ? default_ticks : last_expected;
  return std::max(recording.last_tick() + world::ticks_per_second, last_expected);
}

/// As one word of a POSIX shell.
std::string shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter > 127 || std::string_view("_-./").contains(static_cast<char>(letter));
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
  return word + '\'';
}

/// Checks a file's expectations as their ticks end.
class Expectations {
 public:
  Expectations(const world::Recording& inputs, std::string file) : left_(inputs.expectations), file_(std::move(file)) {}

  void check(script::Match& match, cli::Report& report) {
    for (; !left_.empty() && left_.front().tick == match.world().tick(); left_ = left_.subspan(1)) {
      const std::optional<Diagnostic> unmet = match.check(left_.front(), file_);
      unmet ? report.diagnostics.add(*unmet) : void(++met_);
    }
  }

  void finish(cli::Report& report) const {
    report.fields.field("expectationsMet", met_);
    if (met_ > 0) report.text += counted(met_, "expectation") + " met\n";
    if (left_.empty()) return;
    report.diagnostics.warning(Code::unmet_expectation, {file_, left_.front().line},
                               fmt::format("the match stopped before tick {}, so {} went unchecked", left_.front().tick,
                                           counted(left_.size(), "expectation")),
                               "play more ticks");
  }

 private:
  std::span<const world::Expectation> left_;
  std::string file_;
  std::uint64_t met_ = 0;
};

/// Reports GB882 where the tick just played is not as recorded.
bool agrees(const script::Match& match, const world::Recording& expected, const cli::Arguments& arguments,
            cli::Report& report) {
  const world::Tick tick = match.world().tick();
  if (tick >= std::ssize(expected.hashes) || expected.hashes[tick] == match.world().hash()) return true;
  const std::string file = *arguments.text("--comprobar");
  std::string cause = fmt::format("tick {} is the first that differs: its hash is {}, and {} was recorded", tick,
                                  world::hash_text(match.world().hash()), world::hash_text(expected.hashes[tick]));
  const std::string again = fmt::format("record it again: greengames simular {0} --entradas {1} --grabar {1}",
                                        shell_word(*arguments.text("GAME")), shell_word(file));
  std::string fix = "if the game was changed on purpose, " + again;
  if (!expected.game.empty() && expected.game != match.recording().game) {
    fix = fmt::format("it is a recording of another game, \"{}\"", expected.game);
  } else if (expected.rules != world::rules_revision) {
    cause = fmt::format("the simulation's rules changed: it was recorded under reglas {}, and this program has {}; {}",
                        expected.rules, world::rules_revision, cause);
    fix = "its inputs still play; " + again;
  }
  report.diagnostics.error(Code::match_differs, {file}, cause, fix);
  report.fields.field("firstDifferentTick", tick);
  return false;
}

void simulate(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const std::optional<std::int64_t> given_ticks = arguments.integer("--cuadros", 0, world::max_ticks);
  const std::optional<std::int64_t> given_seed = arguments.integer("--semilla", 0, world::max_seed);
  const std::optional<std::string> check = arguments.text("--comprobar");
  const game::Game game = script::load_game(*arguments.text("GAME"), report.diagnostics, host);
  const game::Manifest* manifest = report.diagnostics.has_errors() ? nullptr : &game.manifest;
  const world::Recording expected = check ? read_expected(*check, manifest, host) : world::Recording();
  const world::Recording inputs =
      arguments.has("--entradas") ? world::read_recording(*arguments.text("--entradas"), host, manifest) : expected;
  const world::Tick ticks = given_ticks.value_or(length_of(check ? expected : inputs));
  const std::uint64_t seed =
      given_seed ? *given_seed : inputs.seed.value_or(expected.seed.value_or(script::default_seed));

  if (report.diagnostics.has_errors()) return;
  const std::optional<std::string> output = arguments.text("--grabar");
  if (output) {
    world::check_recording_target(*output, host);
    game::OutputGuard(host).check(*output);  // Of what was read, only the recording being played may be replaced.
  }
  app::Watchdog watchdog(report);
  script::Match match(game, seed, host);
  Transcript transcript(report);
  const std::string inputs_file = arguments.text("--entradas").value_or(check.value_or(""));
  Expectations expectations(inputs, inputs_file);
  bool agreed = true;
  for (;; match.step(inputs.input_at(match.world().tick() + 1))) {
    watchdog.beat();
    transcript.add_tick(match);
    if (std::optional<Diagnostic> failure = match.failure()) {
      if (failure->code == Code::no_such_input) failure->place = {inputs_file};
      report.diagnostics.add(*failure);
    } else {
      expectations.check(match, report);
    }
    agreed = agrees(match, expected, arguments, report);
    if (!agreed || match.failure() || match.world().tick() == ticks) break;
  }

  if (output) {
    const std::array<Path, 2> played{arguments.text("--entradas").value_or(""), check.value_or("")};
    const bool cut_short = !agreed || match.world().tick() < std::max(inputs.last_tick(), expected.last_tick());
    world::Recording made = match.recording();
    made.expectations = inputs.expectations;
    game::attempt(report.diagnostics, [&] { world::save_recording(*output, made, played, cut_short, host); });
  }
  report.fields.field("seed", seed);
  transcript.finish(match);
  expectations.finish(report);
  if (check && !report.diagnostics.has_errors()) {
    report.text += fmt::format("ticks 0 to {} are as recorded\n", std::min(ticks, expected.last_tick()));
  }
}

}  // namespace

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
               "Ticks to play, 60 to a second (default: a recording's length, or to the last input and expectation, or "
               "600)"},
              {"--semilla", "--seed", "S", "The seed of Math.random (default: the file's, or 1)"},
              {"--entradas", "--inputs", "FILE",
               "Take the player's inputs, and expectations, from an input file or a recording"},
              {"--grabar", "--record", "FILE", "Write the seed, the inputs and each tick's hash"},
              {"--comprobar", "--check", "FILE", "Replay a recording, and name the first tick that differs"},
          },
      .run = simulate,
  };
}

}  // namespace gg::commands
