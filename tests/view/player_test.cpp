#include "greengames/view/player/player.hpp"

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <csignal>

#include "games.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace gg::test {
namespace {

bool is_caught(int signal) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  return action.sa_handler != SIG_DFL;
}

TEST(Player, RunsFromItsHostsFramesAndLeavesTheProcessAlone) {
#ifdef __SANITIZE_ADDRESS__
  const __lsan::ScopedDisabler driver_leaks;  // The OpenGL driver is unloaded with some of its memory.
#endif
  SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
  SDL_SetHintWithPriority(SDL_HINT_AUDIO_DRIVER, "dummy", SDL_HINT_OVERRIDE);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);
  std::optional<Window> window;
  const Diagnostic fault = refusal_of([&] { window.emplace("test", WindowOptions{64, 64}); });
  if (!window) GTEST_SKIP() << fault.message << "; run scripts/system-packages";

  TestGame test;
  test.start(R"("piezas": [])", "mundo.despues(0.1, () => console.log('later'));");
  {
    Diagnostics log;
    std::vector<std::string> lines;
    const auto keep = [&](const world::Line& line) { lines.push_back(line.text); };
    view::Player player(*window, *test.match, {.shadows = false, .last_tick = 20, .on_console = keep}, log);
    EXPECT_FALSE(is_caught(SIGINT) || is_caught(SIGTERM));
    EXPECT_EQ(SDL_GetHint(SDL_HINT_NO_SIGNAL_HANDLERS), nullptr);

    EXPECT_TRUE(player.frame(2.5F / 60));
    EXPECT_EQ(test.match->world().tick(), 3);
    EXPECT_TRUE(player.frame(100));  // A long pause counts as a quarter of a second.
    EXPECT_EQ(test.match->world().tick(), 18);
    EXPECT_TRUE(player.frame(1));
    EXPECT_FALSE(player.frame(1));
    EXPECT_EQ(test.match->world().tick(), 20);
    EXPECT_EQ(lines, std::vector<std::string>{"later"});
    EXPECT_EQ(text_of(log), "");
  }
  window.reset();
  EXPECT_EQ(SDL_WasInit(0), 0U);
}

}  // namespace
}  // namespace gg::test
