#include <array>

#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace gg::commands;
  return gg::cli::run(std::array{capture_command(), play_command(), workshop_command()}, argc, argv);
}
