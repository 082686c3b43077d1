#include "commands.hpp"
#include "common/program.hpp"

namespace {

/// Physics and graphics libraries would triple the start-up time, so their commands live in sibling programs.
std::vector<gg::cli::Command> sibling_commands() {
  return {
      {.name = "simular", .alias = "simulate", .summary = "Run a game without a window", .program = "greengames-match"},
      {.name = "jugar", .alias = "play", .summary = "Play a game in a window", .program = "greengames-view"},
      {.name = "captura",
       .alias = "capture",
       .summary = "Draw a model, outfit or game as a PNG",
       .program = "greengames-view"},
      {.name = "taller",
       .alias = "workshop",
       .summary = "Inspect and import models in a window",
       .program = "greengames-view"},
  };
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gg::commands;
  std::vector<gg::cli::Command> commands;
  for (const auto group : {for_importing, for_games, for_animation, sibling_commands, for_descriptions}) {
    commands.append_range(group());
  }
  return gg::app::run(commands, argc, argv);
}
