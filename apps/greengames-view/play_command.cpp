#include <fmt/format.h>

#include "commands.hpp"
#include "greengames/core/text.hpp"
#include "greengames/view/player/play.hpp"

namespace gg::commands {
namespace {

/// Finds out before the match, rather than after it, whether its recording can be saved.
void check_recording_path(const Path& path, const Path& replayed) {
  if (std::error_code absent; equivalent(path, replayed, absent)) {
    throw Refusal("GB906", {path.string()}, "is being replayed, and quitting early would cut it short",
                  "give --grabar another name");
  }
  if (std::filesystem::exists(path)) {
    try {
      (void)world::read_recording(path);
    } catch (const Refusal&) {
      throw Refusal("GB906", {path.string()}, "exists and is not a recording", "give --grabar another name");
    }
  }
  const StagedFile trial(path, {});
}

void run(const cli::Arguments& arguments, cli::Report& report) {
  const view::PlayOptions options{
      .window = {read_size(arguments, view::WindowOptions().size), arguments.has("--pantalla-completa"),
                 !arguments.has("--sin-sombras")},
      .replay = read_inputs(arguments),
      .last_tick = arguments.integer("--cuadros", 0, world::max_ticks).value_or(world::max_ticks)};
  const game::Game game = script::load_game(*arguments.text("GAME"), report.diagnostics);
  if (report.diagnostics.has_errors()) return;
  const std::optional<std::string> recording = arguments.text("--grabar");
  if (recording) check_recording_path(*recording, arguments.text("--entradas").value_or(""));

  script::Match match(game, *options.replay.seed);
  if (!match.failure()) view::play(match, options, report.diagnostics);
  if (match.failure()) report.diagnostics.add(*match.failure());
  if (recording) write_file(*recording, bytes_of(to_text(match.recording())));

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
          .run = run};
}

}  // namespace gg::commands
