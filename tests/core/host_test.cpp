#include "support/host.hpp"

#include <atomic>
#include <thread>

#include "greengames/platform/programs.hpp"
#include "greengames/platform/thread_pool.hpp"
#include "support/environment.hpp"

namespace gg {
namespace {

TEST(Host, NestedLoopsRunEachJobOnce) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    ThreadPool pool(threads);
    const Host host{.executor = &pool};
    std::vector<int> runs(40 * 50);
    host.for_each(40, [&](std::size_t i) { host.for_each(50, [&](std::size_t j) { ++runs[i * 50 + j]; }); });
    EXPECT_EQ(runs, std::vector<int>(runs.size(), 1));
  }
}

TEST(Host, ThePoolReallyRunsJobsAtOnceAndServesSeveralCallers) {
  std::atomic<int> arrived = 0, sum = 0;
  test::host().for_each(3, [&](std::size_t) {
    for (++arrived; arrived < 3;) std::this_thread::yield();
  });
  const auto add_up = [&] {
    for (int round = 0; round < 200; ++round)
      test::host().for_each(10, [&](std::size_t i) { sum += static_cast<int>(i); });
  };
  std::thread other(add_up);
  add_up();
  other.join();
  EXPECT_EQ(sum, 2 * 200 * 45);
}

TEST(Host, TheDefaultStaysOnTheCallingThread) {
  const std::thread::id caller = std::this_thread::get_id();
  Host().for_each(20, [&](std::size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST(Host, RethrowsTheFirstFailure) {
  const auto failing = [](std::size_t i) {
    if (i >= 13) throw Refusal({}, {}, std::to_string(i), "");
  };
  for (int round = 0; round < 50; ++round) {
    EXPECT_EQ(test::refusal_of([&] { test::host().for_each(100, failing); }).message, "13");
  }
}

TEST(Host, CancellingStopsALoop) {
  int done = 0;
  const Host host{.is_cancelled = [&] { return done == 5; }};
  EXPECT_THROW(host.for_each(100, [&](std::size_t) { ++done; }), Cancelled);
  EXPECT_EQ(done, 5);
}

TEST(Programs, OneThatReadsNothingOrIsCancelledLeavesTheHostRunning) {
  const Bytes input(5'000'000, 'x');
  EXPECT_EQ(as_text(run_program("/bin/sh", {"-c", "wc -c"}, input, {}).output), "5000000\n");
  EXPECT_EQ(run_program("/bin/sh", {"-c", "exit 7"}, input, {}).status, 7);
  int checks = 0;
  const Host impatient{.is_cancelled = [&] { return ++checks > 2; }};
  EXPECT_THROW((void)run_program("/bin/sh", {"-c", "exec sleep 5000"}, {}, impatient), Cancelled);
  EXPECT_EQ(test::refusal_of([] { return run_program("/absent", {}, {}, {}); }).code, "GB804");
}

}  // namespace
}  // namespace gg
