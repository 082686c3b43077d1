#include <fmt/format.h>

#include "commands.hpp"
#include "common/watchdog.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/output_guard.hpp"
#include "live_game.hpp"

namespace gg::commands {
namespace {

void run_play(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const media::Size size = read_size(arguments, {1280, 720});
  const world::Tick last_tick = arguments.integer("--cuadros", 0, world::max_ticks).value_or(world::max_ticks);
  const Path path = *arguments.text("GAME");
  game::Game game = script::load_game(path, report.diagnostics, host);
  if (report.diagnostics.has_errors()) return;
  const view::PlayOptions options{
      .shadows = !arguments.has("--sin-sombras"),
      .replay = read_inputs(arguments, game, host),
      .last_tick = last_tick,
      .on_console =
          [](const world::Line& line) {
            fmt::println(stderr, "[{}] {}{}", line.tick, line.label(), printable(line.text));
          },
      .on_warning = [](const Diagnostic& warning) { fmt::println(stderr, "{}", describe(warning)); }};
  const std::optional<std::string> recording = arguments.text("--grabar");
  if (recording) {
    world::check_recording_target(*recording, host);
    game::OutputGuard(host).check(*recording);  // Of what was read, only the recording being played may be replaced.
  }

  app::Watchdog watchdog(report);
  const std::string title = printable(game.manifest.title);
  LiveGame live(path, std::move(game), options, host);
  if (!live.match().failure()) {
    Window window(title, {size.width, size.height, arguments.has("--pantalla-completa")});
    live.play(window, report.diagnostics, [&] { watchdog.beat(); });
  }
  const script::Match& match = live.match();
  if (match.failure()) report.diagnostics.add(*match.failure());
  if (recording) {
    world::save_recording(*recording, match.recording(), std::array{Path(arguments.text("--entradas").value_or(""))},
                          match.world().tick() < options.replay.last_tick(), host);
  }

  const world::World& world = match.world();
  report.fields.field("ticks", world.tick()).field("hash", world::hash_text(world.hash()));
  report.fields.key("player").begin_object().key("position").array(world.player().position).end_object();
  report.text = fmt::format("played {}, hash {}\n", counted(world.tick(), "tick"), world::hash_text(world.hash()));
  if (recording) report.text += fmt::format("recorded in {}\n", printable(*recording));
}

}  // namespace

cli::Command play_command() {
  return {.name = "jugar",
          .alias = "play",
          .summary = "Play a game in a window, following changes to its files",
          .examples = {"greengames jugar games/mi-juego", "greengames jugar mi-juego.ggx --grabar partida.json"},
          .options = {{.name = "GAME", .help = "A game folder or a .ggx file", .required = true},
                      {"--grabar", "--record", "FILE", "Save the match as a recording"},
                      inputs_option("Replay a recording or an input file, then hand over to the player"),
                      seed_option(),
                      {"--cuadros", "--ticks", "N", "Quit after this many ticks"},
                      size_option("The window's size (default: 1280x720)"),
                      {"--pantalla-completa", "--fullscreen", "", "Fill the screen", cli::Arity::flag},
                      no_shadows_option()},
          .run = run_play};
}

}  // namespace gg::commands
