#include "commands.hpp"
#include "common/program.hpp"

int main(int argc, char** argv) {
  using namespace gg::commands;
  return gg::app::run({capture_command(), play_command(), workshop_command()}, argc, argv);
}
