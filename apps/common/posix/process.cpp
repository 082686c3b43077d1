#include "common/process.hpp"

#include <unistd.h>

#include <csignal>

#include "greengames/platform/programs.hpp"
#include "greengames/world/processor.hpp"

namespace gg::app {

Path sibling(std::string_view name) { return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name; }

void become_sibling(std::string_view name, char** argv) {
  world::check_processor();  // They all load the physics library, whose own initialisers need AVX.
  const Path program = sibling(name);
  execv(program.c_str(), argv);
  refuse_starting(program, errno);
}

std::function<void(const Progress&)> begin_command() {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past a size quota then fails like any other, and is cleaned up.
  return {};
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace gg::app
