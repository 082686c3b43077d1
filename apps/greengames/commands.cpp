#include "commands.hpp"

namespace gg::commands {
namespace {

/// Physics and graphics libraries would triple the start-up time, so their commands live in sibling programs.
std::vector<cli::Command> sibling_commands() {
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

std::vector<cli::Command> all_commands() {
  std::vector<cli::Command> commands;
  for (const auto group : {for_importing, for_upkeep, for_games, for_animation, sibling_commands, for_descriptions}) {
    commands.append_range(group());
  }
  return commands;
}

}  // namespace gg::commands
