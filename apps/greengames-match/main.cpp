#include "common/program.hpp"
#include "simulate_command.hpp"

int main(int argc, char** argv) { return gg::app::run({gg::commands::simulate_command()}, argc, argv); }
