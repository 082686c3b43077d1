#include "greengames/platform/background_job.hpp"

#include <atomic>
#include <thread>

namespace gg {

struct BackgroundJob::State {
  std::atomic<bool> ended;
  std::jthread thread;
};

BackgroundJob::BackgroundJob(const Host& host, std::function<void(const Host&)> work)
    : state_(std::make_unique<State>()) {
  state_->thread =
      std::jthread([outer = host, work = std::move(work), &ended = state_->ended](const std::stop_token& stop) {
        Host own = outer;
        own.is_cancelled = [&] { return stop.stop_requested() || (outer.is_cancelled && outer.is_cancelled()); };
        try {
          work(own);
          ended = true;
        } catch (const Cancelled&) {
          ended = true;
        }
      });
}

BackgroundJob::~BackgroundJob() = default;

void BackgroundJob::cancel() { state_->thread.request_stop(); }

bool BackgroundJob::has_ended() const { return state_->ended; }

}  // namespace gg
