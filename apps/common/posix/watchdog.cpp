#include "common/watchdog.hpp"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <thread>

#include "common/program.hpp"

namespace gg::app {
namespace {

constexpr std::chrono::milliseconds between_looks{250};

std::chrono::nanoseconds processor_time(pthread_t thread) {
  clockid_t clock{};
  timespec time{};
  if (pthread_getcpuclockid(thread, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

struct Watchdog::State {
  std::atomic<bool> beaten = true;
  std::jthread thread;
};

Watchdog::Watchdog(const cli::Report& report, std::chrono::seconds limit) : state_(std::make_unique<State>()) {
  const auto watch = [&beaten = state_->beaten, limit, json = report.json,
                      player = pthread_self()](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any stopped;
    std::chrono::nanoseconds at_last_beat{};
    while (!stopped.wait_for(lock, stop, between_looks, [&] { return stop.stop_requested(); })) {
      const std::chrono::nanoseconds used = processor_time(player);
      if (beaten.exchange(false)) at_last_beat = used;
      // The playing thread is still running, so no destructor may.
      if (used - at_last_beat > limit) std::_Exit(finish(last_words(json, limit)));
    }
  };
  try {
    state_->thread = std::jthread(watch);
  } catch (const std::system_error&) {
    return;  // Where the system allows no more threads, the game plays unwatched.
  }
}

Watchdog::~Watchdog() = default;

void Watchdog::beat() { state_->beaten.store(true, std::memory_order_relaxed); }

}  // namespace gg::app
