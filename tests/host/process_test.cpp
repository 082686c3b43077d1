#include <dlfcn.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <sched.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <thread>

#include "greengames/import/batch.hpp"
#include "greengames/platform/programs.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "greengames/script/match.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

/// All of the process that a library must leave alone, a line for each.
std::string process_state() {
  std::string text;
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0) continue;
    text += fmt::format("signal {}: handler {}, flags {}, blocked {}\n", signal,
                        reinterpret_cast<void*>(action.sa_handler), action.sa_flags, sigismember(&blocked, signal));
  }
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  for (int core = 0; core < CPU_SETSIZE; ++core) text += CPU_ISSET(core, &cores) ? fmt::format("core {}\n", core) : "";
  for (int id = 0; id < 256; ++id) {
    itimerspec timer{};
    if (syscall(SYS_timer_gettime, id, &timer) == 0) text += fmt::format("timer {}\n", id);
  }
  for (const auto kind : {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF}) {
    itimerval timer{};
    getitimer(kind, &timer);
    text += fmt::format("interval timer set: {}\n", timerisset(&timer.it_value));
  }
  // The system may list a thread for a moment after it has been joined.
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  return text +
         fmt::format("{} threads\n", std::ranges::distance(std::filesystem::directory_iterator("/proc/self/task")));
}

class Process : public testing::Test {
 protected:
  Process() {
    std::thread([] {}).join();  // ThreadSanitizer starts a thread of its own with the first.
    before = process_state();
  }

  game::Game example_with(std::string_view script) {
    std::filesystem::copy(test::source_path("examples/isla"), scratch / "isla",
                          std::filesystem::copy_options::recursive);
    scratch.write("isla/scripts/principal.js", script);
    Diagnostics problems;
    game::Game game = script::load_game(scratch / "isla", problems);
    EXPECT_EQ(test::text_of(problems), "");
    return game;
  }

  test::Scratch scratch;
  std::string before;
};

TEST_F(Process, IsAsBeforeAfterAnImport) {
  const std::vector<Path> sources{
      test::source_path("examples/robot/robot.glb"), test::source_path("examples/isla/sonidos/campana.wav"),
      scratch.write("hoja.stl",  // Read by a helper program.
                    "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                    "endloop\nendfacet\nendsolid a\n")};
  {
    ThreadPool pool(3);
    const HelperPrograms helpers(test::built_program(""));
    Diagnostics log;
    const import::Batch batch =
        import::import_files(sources, scratch / "game", {}, log, {.executor = &pool, .helpers = &helpers});
    EXPECT_EQ(batch.imported.size(), 3) << test::text_of(log);
    EXPECT_NE(process_state(), before);  // The pool has threads.
  }
  EXPECT_EQ(process_state(), before);
}

TEST_F(Process, IsAsBeforeAfterAMatchWithManyBodies) {
  const game::Game game = example_with(R"(for (let i = 0; i < 900; i++) {
      mundo.crearPieza({ forma: 'caja', posicion: [i % 30 * 2, 30, Math.floor(i / 30) * 2], tamano: [1, 1, 1],
                         material: 'rojo', fisica: true }); })");
  script::Match alone(game);
  for (int i = 0; i < 5; ++i) alone.step();
  EXPECT_EQ(process_state(), before);
  {
    ThreadPool pool(3);
    script::Match shared(game, script::default_seed, {.executor = &pool});
    for (int i = 0; i < 5; ++i) shared.step();
    EXPECT_FALSE(shared.failure());
    EXPECT_EQ(shared.world().hash(), alone.world().hash());
    EXPECT_NE(process_state(), before);
  }
  EXPECT_EQ(process_state(), before);
}

TEST_F(Process, IsAsBeforeAfterARunawayScript) {
  const game::Game game = example_with("if (Math.random() < 0.5) for (;;); [].indexOf.call({ length: 2 ** 53 }, 1);");
  for (const auto& [seed, cause] : {std::pair(3, "steps"), {1, "items"}}) {
    const script::Match match(game, seed);
    EXPECT_THAT(match.failure().value_or(Diagnostic()).message, testing::HasSubstr(cause));
    EXPECT_EQ(process_state(), before);
  }
}

TEST(HostMaths, IsStillTheSystems) {
  const auto library_of = [](auto* function) {
    Dl_info found{};
    return dladdr(reinterpret_cast<void*>(function), &found) != 0 ? Path(found.dli_fname).filename() : "";
  };
  EXPECT_EQ(library_of(static_cast<double (*)(double)>(std::sin)), "libm.so.6");
  EXPECT_EQ(library_of(static_cast<double (*)(double, double)>(std::pow)), "libm.so.6");
}

}  // namespace
}  // namespace gg
