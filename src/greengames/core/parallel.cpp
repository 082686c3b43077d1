#include "greengames/core/parallel.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace gg {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<unsigned> requested_threads;

/// One call of `parallel_for`. It lives on its caller's stack.
struct Batch {
  const void* job;
  void (*run)(const void*, std::size_t);
  std::size_t first;
  std::size_t count;
  // The caller takes jobs from the front and its helpers from the back, so that successive loops over the same items
  // find most of them in the same core's cache.
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> taken_from_back = 0;
  std::atomic<std::size_t> failed_index = count;
  // The rest is guarded by the pool's mutex.
  unsigned helpers = 0;
  std::exception_ptr failure;
};

class Pool {
 public:
  [[nodiscard]] bool started() const { return workers_ > 0; }

  /// Counts the caller among the threads.
  void start(unsigned threads) {
    if (workers_ + 1 >= threads) return;
    const std::scoped_lock lock(mutex_);
    caller_core_ = sched_getcpu();
    // The scheduler may queue a new or waking thread behind its busy parent for milliseconds, beside an idle core.
    cpu_set_t others{};
    sched_getaffinity(0, sizeof others, &others);
    CPU_CLR(caller_core_, &others);
    for (; workers_ + 1 < threads; ++workers_) {
      std::thread worker(&Pool::serve, this, workers_.load());
      if (CPU_COUNT(&others) > 0) pthread_setaffinity_np(worker.native_handle(), sizeof others, &others);
      worker.detach();
    }
  }

  void run(Batch& batch) {
    std::unique_lock lock(mutex_);
    batches_.push_back(&batch);
    caller_core_ = sched_getcpu();
    announce();
    lock.unlock();
    drain(batch, false);
    lock.lock();
    // While it waits, the caller helps with newer batches, which its own last jobs may have started.
    while (batch.helpers > 0) {
      if (Batch* newer = open_batch(&batch)) {
        help(*newer, lock);
      } else {
        wait(lock, helper_core_);
      }
    }
    std::erase(batches_, &batch);
    lock.unlock();
    if (batch.failure) std::rethrow_exception(batch.failure);
  }

 private:
  void announce() {
    ++news_;
    changed_.notify_all();
  }

  /// Waking a sleeping core takes longer than most gaps between batches, so this first stays awake for a moment, unless
  /// that would keep its core from the thread that it last saw at work.
  void wait(std::unique_lock<std::mutex>& lock, int other_core) {
    const unsigned seen = news_;
    const auto end = Clock::now() + std::chrono::microseconds(other_core == sched_getcpu() ? 0 : 600);
    lock.unlock();
    while (news_ == seen && Clock::now() < end) __builtin_ia32_pause();
    lock.lock();
    changed_.wait(lock, [&] { return news_ != seen; });
  }

  /// The newest batch with jobs left, among those started after `after` (null: among all).
  Batch* open_batch(const Batch* after) const {
    for (auto it = batches_.rbegin(); it != batches_.rend() && *it != after; ++it) {
      if ((*it)->taken < (*it)->count) return *it;
    }
    return nullptr;
  }

  void drain(Batch& batch, bool from_back) {
    for (std::size_t front = 0; batch.taken++ < batch.count; ++front) {
      const std::size_t i = from_back ? batch.count - ++batch.taken_from_back : front;
      try {
        if (i < batch.failed_index) batch.run(batch.job, batch.first + i);
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        if (i < batch.failed_index) {
          batch.failure = std::current_exception();
          batch.failed_index = i;
        }
      }
    }
  }

  void help(Batch& batch, std::unique_lock<std::mutex>& lock) {
    ++batch.helpers;
    helper_core_ = sched_getcpu();
    lock.unlock();
    drain(batch, true);
    lock.lock();
    if (--batch.helpers == 0) announce();
  }

  [[noreturn]] void serve(unsigned worker) {
    std::unique_lock lock(mutex_);
    for (;;) {
      if (Batch* batch = worker + 1 < thread_count() ? open_batch(nullptr) : nullptr) {
        help(*batch, lock);
      } else {
        wait(lock, caller_core_);
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Batch*> batches_;
  std::atomic<unsigned> news_ = 0;
  std::atomic<unsigned> workers_ = 0;
  int caller_core_ = -1, helper_core_ = -1;
};

Pool& pool() {
  static Pool* const only = new Pool;  // Never destroyed: its threads run until the process ends.
  return *only;
}

/// Starting threads costs more than they save a small command, so by default that waits for a sign of real work.
bool is_worth_starting(Clock::time_point loop_start) {
  constexpr std::clock_t long_process = CLOCKS_PER_SEC / 200;
  return requested_threads > 0 || Clock::now() - loop_start > std::chrono::microseconds(100) ||
         std::clock() > long_process;
}

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

}  // namespace

void set_thread_count(unsigned count) { requested_threads = count; }

unsigned thread_count() {
  static const unsigned cores = available_cores();
  const unsigned requested = requested_threads;
  return requested > 0 ? requested : cores;
}

void expect_parallel_work() { pool().start(std::min(thread_count(), 4U)); }

void detail::parallel_for(std::size_t count, const void* job, void (*run)(const void*, std::size_t)) {
  const auto threads = static_cast<unsigned>(std::min<std::size_t>(thread_count(), count));
  const auto loop_start = Clock::now();
  std::size_t done = 0;
  for (; done < count; ++done) {
    if (threads > 1 && done + 1 < count && (pool().started() || is_worth_starting(loop_start))) break;
    run(job, done);
  }
  if (done == count) return;

  pool().start(threads);
  Batch batch{job, run, done, count - done};
  pool().run(batch);
}

}  // namespace gg
