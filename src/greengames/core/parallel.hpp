#pragma once

#include <cstddef>

namespace gg {

/// Sets how many threads `parallel_for` may use; 0, the default, means one for each available core.
void set_thread_count(unsigned count);
[[nodiscard]] unsigned thread_count();

/// Starts a few threads now, so that they are ready for a `parallel_for` that is sure to come.
void expect_parallel_work();

namespace detail {
void parallel_for(std::size_t count, const void* job, void (*run)(const void* job, std::size_t index));
}

/// Calls `job(i)` for each i below `count`, on the calling thread and a shared pool, and waits for all of them.
/// Calls may nest, and allocate nothing once the pool has started. Where jobs throw, the exception of the lowest
/// index is rethrown, so that the outcome does not depend on the number of threads.
template <class Job>
void parallel_for(std::size_t count, const Job& job) {
  detail::parallel_for(count, &job, [](const void* erased, std::size_t i) { (*static_cast<const Job*>(erased))(i); });
}

/// Runs two independent jobs, side by side where a thread is free.
template <class First, class Second>
void parallel_invoke(const First& first, const Second& second) {
  parallel_for(2, [&](std::size_t i) { i == 0 ? first() : second(); });
}

}  // namespace gg
