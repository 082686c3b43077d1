// What only the application can do about a match: end it from outside, or not start it.
#include <gmock/gmock.h>
#include <unistd.h>

#include <ctime>

#include "common/watchdog.hpp"
#include "greengames/script/match.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

using namespace std::literals;

void play_watched(const game::Game& game) {
  dup2(STDERR_FILENO, STDOUT_FILENO);  // A death test sees only the first.
  const app::Watchdog watchdog({.json = true}, 1s);
  const script::Match match(game);
}

TEST(WatchdogDeathTest, EndsAScriptThatIsStuckInABuiltIn) {
  game::Game game;
  append(game.files[game::main_script_path], bytes_of("'a'.repeat(1e7).indexOf('a'.repeat(5e6) + 'b')"sv));
  EXPECT_EXIT(play_watched(game), testing::ExitedWithCode(1),
              R"(^\{"ok":false,"diagnostics":\[\{"code":"GB774"[^{}]*over 1 seconds[^{}]*\}\]\})"
              "\n$");
}

TEST(Watchdog, CountsNeitherEarlierTicksNorWaiting) {
  app::Watchdog watchdog({}, 1s);
  for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC * 3 / 2;) watchdog.beat();
  std::this_thread::sleep_for(1.6s);
}

TEST(Simulate, SaysThatAProcessorLacksAvx2) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the emulator cannot run a sanitized program";
#endif
  if (test::run({"env", "qemu-x86_64", "-version"}).status != 0) GTEST_SKIP() << "needs qemu-user";
  const test::Outcome outcome = test::run({"qemu-x86_64", "-cpu", "Nehalem", test::built_program("greengames"),
                                           "simular", test::source_path("examples/isla"), "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::StartsWith(R"({"ok":false,"diagnostics":[{"code":"GB884")"));
}

}  // namespace
}  // namespace gg
