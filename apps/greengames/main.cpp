#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>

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

/// Touching fresh pages is a quarter of an import's time, so freed memory is kept for reuse, and the heap starts on
/// huge pages. No result depends on it.
void set_up_allocator() {
  constexpr int huge_page = 2 << 20, first_bytes = 8 * huge_page;
  mallopt(M_MMAP_THRESHOLD, 2 * first_bytes);
  mallopt(M_TRIM_THRESHOLD, 4 * first_bytes);
  mallopt(M_TOP_PAD, first_bytes);
  void* first = std::aligned_alloc(huge_page, first_bytes);
  if (first != nullptr) madvise(first, first_bytes, MADV_HUGEPAGE);
  std::free(first);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace gg::commands;
  set_up_allocator();
  std::vector<gg::cli::Command> commands;
  for (const auto group : {for_importing, for_upkeep, for_games, for_animation, sibling_commands, for_descriptions}) {
    commands.append_range(group());
  }
  return gg::app::run(commands, argc, argv);
}
