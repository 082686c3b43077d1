#include "greengames/core/parallel.hpp"

#include "support/environment.hpp"

namespace gg {
namespace {

TEST(Parallel, NestedLoopsRunEachJobOnce) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    set_thread_count(threads);
    std::vector<int> runs(40 * 50);
    parallel_for(40, [&](std::size_t i) { parallel_for(50, [&](std::size_t j) { ++runs[i * 50 + j]; }); });
    EXPECT_EQ(runs, std::vector<int>(runs.size(), 1));
  }
}

TEST(Parallel, RethrowsTheFirstFailure) {
  set_thread_count(4);
  const auto failing = [](std::size_t i) {
    if (i >= 13) throw Refusal({}, {}, std::to_string(i), "");
  };
  for (int round = 0; round < 50; ++round) {
    EXPECT_EQ(test::refusal_of([&] { parallel_for(100, failing); }).message, "13");
  }
}

}  // namespace
}  // namespace gg
