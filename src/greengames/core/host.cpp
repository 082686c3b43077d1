#include "greengames/core/host.hpp"

#include <atomic>
#include <mutex>

namespace gg {

void Host::check_cancelled() const {
  if (is_cancelled && is_cancelled()) throw Cancelled();
}

void Host::report(const Progress& progress) const {
  if (on_progress) on_progress(progress);
  check_cancelled();
}

void Host::run(std::size_t count, const std::function<void(std::size_t)>& job) const {
  std::atomic<std::size_t> failed_index = count;
  std::exception_ptr failure;
  std::mutex mutex;
  const auto guarded = [&](std::size_t i) {
    if (i > failed_index) return;
    try {
      check_cancelled();
      job(i);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (i > failed_index) return;
      failure = std::current_exception();
      failed_index = i;
    }
  };
  if (executor != nullptr && count > 1) {
    executor->run(count, std::cref(guarded));
  } else {
    for (std::size_t i = 0; i < count; ++i) guarded(i);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace gg
