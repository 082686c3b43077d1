#include "greengames/platform/thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace gg {
namespace {

/// One call of `run`. It lives on its caller's stack.
struct Loop {
  const std::function<void(std::size_t)>& job;
  std::size_t count;
  std::atomic<std::size_t> taken = 0;
  unsigned helpers = 0;  // Guarded by the pool's mutex.

  void drain() {
    for (std::size_t i = taken++; i < count; i = taken++) job(i);
  }
};

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

}  // namespace

struct ThreadPool::State {
  unsigned threads;
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<Loop*> loops;  // Oldest first.
  std::vector<std::thread> workers;
  std::size_t started = 0;  // Of the workers.
  bool ending = false;

  void start_workers(std::size_t wanted) {
    try {
      while (workers.size() < wanted) {
        workers.emplace_back([this] {
          std::unique_lock lock(mutex);
          ++started;
          changed.notify_all();
          help_until(lock, nullptr, [&] { return ending; });
        });
      }
    } catch (const std::system_error&) {
      return;  // The system allows no more. Those that there are, or the caller alone, do the work.
    }
  }

  /// Helps with the newest loop that has jobs left, among those started after `after` (null: among all).
  void help_until(std::unique_lock<std::mutex>& lock, const Loop* after, const auto& is_over) {
    while (!is_over()) {
      const auto newest = std::find_if(loops.rbegin(), loops.rend(),
                                       [&](const Loop* loop) { return loop == after || loop->taken < loop->count; });
      if (newest == loops.rend() || *newest == after) {
        changed.wait(lock);
        continue;
      }
      Loop& loop = **newest;
      ++loop.helpers;
      lock.unlock();
      loop.drain();
      lock.lock();
      if (--loop.helpers == 0) changed.notify_all();
    }
  }
};

ThreadPool::ThreadPool(unsigned threads) : state_(std::make_unique<State>(threads > 0 ? threads : available_cores())) {}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(state_->mutex);
    state_->ending = true;
  }
  state_->changed.notify_all();
  for (std::thread& worker : state_->workers) worker.join();
}

unsigned ThreadPool::concurrency() const { return state_->threads; }

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  Loop loop{job, count};
  if (count < 2 || state_->threads == 1) return loop.drain();
  std::unique_lock lock(state_->mutex);
  state_->start_workers(std::min<std::size_t>(state_->threads, count) - 1);
  state_->loops.push_back(&loop);
  // A new thread may be queued behind this one, beside an idle core, until this one sleeps.
  state_->changed.wait(lock, [&] { return state_->started == state_->workers.size(); });
  lock.unlock();
  state_->changed.notify_all();
  loop.drain();
  lock.lock();
  // While it waits, the caller helps with newer loops, which its own last jobs may have started.
  state_->help_until(lock, &loop, [&] { return loop.helpers == 0; });
  std::erase(state_->loops, &loop);
}

}  // namespace gg
