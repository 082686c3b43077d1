#include <fmt/format.h>

#include "commands.hpp"
#include "common/watchdog.hpp"
#include "greengames/core/text.hpp"
#include "greengames/game/output_guard.hpp"
#include "greengames/view/player/player.hpp"

namespace gg::commands {
namespace {

void run_play(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const media::Size size = read_size(arguments, {1280, 720});
  const view::PlayOptions options{
      .shadows = !arguments.has("--sin-sombras"),
      .replay = read_inputs(arguments, host),
      .last_tick = arguments.integer("--cuadros", 0, world::max_ticks).value_or(world::max_ticks),
      .on_console = [](const world::Line& line) { fmt::println(stderr, "[{}] {}", line.tick, printable(line.text)); }};
  const game::Game game = script::load_game(*arguments.text("GAME"), report.diagnostics, host);
  if (report.diagnostics.has_errors()) return;
  const std::optional<std::string> recording = arguments.text("--grabar");
  if (recording) {
    world::check_recording_target(*recording, host);
    game::OutputGuard(host).check(*recording);  // Of what was read, only the recording being played may be replaced.
  }

  app::Watchdog watchdog(report);
  script::Match match(game, *options.replay.seed, host);
  if (!match.failure()) {
    Window window(printable(game.manifest.title), {size.width, size.height, arguments.has("--pantalla-completa")});
    view::Player player(window, match, options, report.diagnostics, host);
    while (player.frame(window.wait_for_frame())) watchdog.beat();
  }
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
          .summary = "Play a game in a window",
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
