// Games and recordings made by earlier releases open, and play their inputs.
#include "fixture.hpp"

namespace gg::script {
namespace {

/// The last message of the match.
std::string replay(const Path& game_path, const Path& inputs_path, const Path& recording_path) {
  SCOPED_TRACE(game_path);
  Diagnostics problems;
  const game::Game game = load_game(game_path, problems);
  if (problems.has_errors()) throw std::runtime_error(test::text_of(problems));
  const world::Recording inputs = world::read_recording(inputs_path);
  const world::Recording recorded = world::read_recording(recording_path);
  EXPECT_GE(recorded.last_tick(), 240);
  EXPECT_EQ(recorded.rules, 1);
  Match match(game, inputs.seed.value_or(default_seed));
  for (world::Tick tick = 1; tick <= recorded.last_tick(); ++tick) match.step(inputs.input_at(tick));
  EXPECT_FALSE(match.failure());
  EXPECT_EQ(match.world().tick(), recorded.last_tick());
  EXPECT_TRUE(match.recording().inputs == recorded.inputs);
  return match.world().message().text;
}

TEST(Released, OurOwnGamePlaysItsInputs) {
  const Path folder = test::source_path("tests/released/0.1.0");
  EXPECT_EQ(replay(folder / "patio", folder / "patio.ruta.json", folder / "patio.partida.json"),
            replay(folder / "patio.ggx", folder / "patio.partida.json", folder / "patio.partida.json"));
}

TEST(Released, TheSharedGamesPlayTheirInputsAndTheIslandIsWon) {
  GG_REQUIRE_SHARED();
  const Path folder = test::shared_path("released/0.1.0");
  EXPECT_THAT(replay(folder / "isla.ggx", folder / "isla.partida.json", folder / "isla.partida.json"),
              HasSubstr("You win"));
  (void)replay(folder / "monton", folder / "monton.partida.json", folder / "monton.partida.json");
}

}  // namespace
}  // namespace gg::script
