// Games and recordings made by earlier releases play as they did.
#include "fixture.hpp"

namespace gg::script {
namespace {

void expect_replay(const Path& game_path, const Path& inputs_path, const Path& recording_path) {
  SCOPED_TRACE(game_path);
  Diagnostics problems;
  const game::Game game = load_game(game_path, problems);
  ASSERT_FALSE(problems.has_errors()) << test::text_of(problems);
  const world::Recording inputs = world::read_recording(inputs_path);
  const world::Recording recorded = world::read_recording(recording_path);
  ASSERT_GE(recorded.last_tick(), 240);
  Match match(game, inputs.seed.value_or(default_seed));
  for (world::Tick tick = 1; tick <= recorded.last_tick(); ++tick) match.step(inputs.input_at(tick));
  EXPECT_TRUE(match.recording() == recorded);
}

TEST(Released, OurOwnGameReplays) {
  const Path folder = test::source_path("tests/released/0.1.0");
  expect_replay(folder / "patio", folder / "patio.ruta.json", folder / "patio.partida.json");
  expect_replay(folder / "patio.ggx", folder / "patio.partida.json", folder / "patio.partida.json");
}

TEST(Released, TheSharedGamesReplay) {
  GG_REQUIRE_SHARED();
  const Path folder = test::shared_path("released/0.1.0");
  expect_replay(folder / "isla.ggx", folder / "isla.partida.json", folder / "isla.partida.json");
  expect_replay(folder / "monton", folder / "monton.partida.json", folder / "monton.partida.json");
}

}  // namespace
}  // namespace gg::script
