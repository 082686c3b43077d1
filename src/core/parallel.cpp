#include "greengames/core/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "greengames/core/heap.hpp"

namespace gg {
namespace {

std::atomic<unsigned> requested_threads;

/// One call of `parallel_for`. It lives on its caller's stack.
struct Batch {
  const void* job;
  void (*run)(const void*, std::size_t);
  std::size_t count;
  std::atomic<std::size_t> next = 0;
  // The rest is guarded by the pool's mutex.
  unsigned helpers = 0;
  std::size_t failed_index = 0;
  std::exception_ptr failure;
};

class Pool {
 public:
  void run(Batch& batch, unsigned threads) {
    std::unique_lock lock(mutex_);
    for (; workers_ + 1 < threads; ++workers_) std::thread(&Pool::serve, this, workers_).detach();
    batches_.push_back(&batch);
    announce();
    lock.unlock();
    drain(batch);
    lock.lock();
    // While it waits, the caller helps with newer batches, which its own last jobs may have started.
    while (batch.helpers > 0) {
      if (Batch* newer = open_batch(&batch)) {
        help(*newer, lock);
      } else {
        wait(lock);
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

  /// Waking a sleeping core takes longer than most gaps between batches, so this first stays awake for a moment.
  void wait(std::unique_lock<std::mutex>& lock) {
    using Clock = std::chrono::steady_clock;
    const unsigned seen = news_;
    lock.unlock();
    for (const auto end = Clock::now() + std::chrono::microseconds(600); news_ == seen && Clock::now() < end;)
      __builtin_ia32_pause();
    lock.lock();
    changed_.wait(lock, [&] { return news_ != seen; });
  }

  /// The newest batch with jobs left, among those started after `after` (null: among all).
  Batch* open_batch(const Batch* after) const {
    for (auto it = batches_.rbegin(); it != batches_.rend() && *it != after; ++it) {
      if ((*it)->next < (*it)->count) return *it;
    }
    return nullptr;
  }

  void drain(Batch& batch) {
    for (std::size_t i = batch.next++; i < batch.count; i = batch.next++) {
      try {
        batch.run(batch.job, i);
      } catch (...) {
        batch.next = batch.count;  // Every lower index has already been taken.
        const std::scoped_lock lock(mutex_);
        if (!batch.failure || i < batch.failed_index) {
          batch.failure = std::current_exception();
          batch.failed_index = i;
        }
      }
    }
  }

  void help(Batch& batch, std::unique_lock<std::mutex>& lock) {
    ++batch.helpers;
    lock.unlock();
    drain(batch);
    lock.lock();
    if (--batch.helpers == 0) announce();
  }

  [[noreturn]] void serve(unsigned worker) {
    if (prefers_huge_pages()) prefer_huge_pages();
    std::unique_lock lock(mutex_);
    for (;;) {
      if (Batch* batch = worker + 1 < thread_count() ? open_batch(nullptr) : nullptr) {
        help(*batch, lock);
      } else {
        wait(lock);
      }
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Batch*> batches_;
  std::atomic<unsigned> news_ = 0;
  unsigned workers_ = 0;
};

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

void detail::parallel_for(std::size_t count, const void* job, void (*run)(const void*, std::size_t)) {
  const auto threads = static_cast<unsigned>(std::min<std::size_t>(thread_count(), count));
  if (threads <= 1) {
    for (std::size_t i = 0; i < count; ++i) run(job, i);
    return;
  }
  static Pool* const pool = new Pool;  // Never destroyed: its threads run until the process ends.
  Batch batch{job, run, count};
  pool->run(batch, threads);
}

}  // namespace gg
