#include "bench/support/side_by_side.hpp"
#include "support/environment.hpp"

namespace gg::bench {
namespace {

void compose_command(benchmark::State& state) {
  const Path robot = test::source_path("examples/wardrobe/robot.fo3d");
  time_side_by_side(state, {greengames({"fo3d", "componer", robot, "--capas", "1=1,2=1,3=1", "--json"})});
}

/// The 54 descriptions of a real game, once migrated.
void check_command(benchmark::State& state) {
  const Path original = test::shared_path("corpus/fo3d-tla");
  if (!std::filesystem::exists(original)) return state.SkipWithMessage("needs ../shared");
  test::Scratch copy;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(original)) {
    if (entry.is_regular_file()) copy.write(entry.path().lexically_relative(original), test::read_text(entry.path()));
  }
  test::greengames({"fo3d", "comprobar", copy.path(), "--solo-sintaxis", "--corregir"});
  time_side_by_side(state, {greengames({"fo3d", "comprobar", copy.path(), "--solo-sintaxis"})});
}

BENCHMARK(compose_command)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(check_command)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gg::bench
