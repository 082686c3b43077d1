#include <fmt/format.h>

#include "commands.hpp"
#include "greengames/core/text.hpp"
#include "greengames/workshop/workshop.hpp"

namespace gg::commands {
namespace {

void run_workshop(const cli::Arguments& arguments, const Host& host, cli::Report& report) {
  const workshop::Options options{.file = arguments.text("PATH").value_or(""),
                                  .game = arguments.text("--juego").value_or("games/mi-juego"),
                                  .shadows = !arguments.has("--sin-sombras"),
                                  .on_log = [](std::string_view text) { fmt::print(stderr, "{}", text); }};
  const media::Size size = read_size(arguments, {1280, 800});
  Window window("greengames workshop", {size.width, size.height});
  report.fields.key("imported").begin_array();
  for (const Path& asset : workshop::run(window, options, host)) {
    report.fields.value(asset.string());
    report.text += printable(asset.string()) + '\n';
  }
  report.fields.end_array();
}

}  // namespace

cli::Command workshop_command() {
  return {.name = "taller",
          .alias = "workshop",
          .summary = "Inspect and import models in a window",
          .examples = {"greengames taller heroe.fbx --juego games/mi-juego", "greengames taller heroe.fo3d"},
          .options = {{.name = "PATH", .help = "A file to open, or a game folder to import into"},
                      {"--juego", "--game", "DIR", "The game to import into (default: games/mi-juego)"},
                      size_option("The window's size (default: 1280x800)"),
                      no_shadows_option()},
          .run = run_workshop};
}

}  // namespace gg::commands
