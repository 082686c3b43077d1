#pragma once

#include <optional>
#include <utility>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"
#include "greengames/platform/background_job.hpp"

namespace gg::workshop {

/// Runs `work`, and turns whatever it throws into an error in `log`, since no failure may close the window.
void attempt(Diagnostics& log, const auto& work) {
  try {
    work();
  } catch (const Cancelled&) {
    throw;
  } catch (const Refusal& refusal) {
    log.add(refusal.diagnostic);
  } catch (const std::exception& failure) {
    log.error(Code::workshop_failure, {}, failure.what(), "import the file without the workshop to learn more",
              {Remedy::import});
  }
}

/// Work on another thread, so that the window stays alive. Destroying a job cancels it.
template <class Value>
class Job {
 public:
  struct Result {
    std::optional<Value> value;  ///< Empty after a failure.
    Diagnostics log;
  };

  [[nodiscard]] bool running() const { return thread_.has_value(); }

  /// Only while it is not running. `work` takes a `Diagnostics&` and a `Host`, and owns all else that it uses.
  void start(const Host& host, auto work) {
    thread_.emplace(host, [this, work = std::move(work)](const Host& own) {
      Result result;
      attempt(result.log, [&] { result.value = work(result.log, own); });
      result_ = std::move(result);
    });
  }

  /// It runs on until the work notices, and may then have no result.
  void cancel() {
    if (running()) thread_->cancel();
  }

  /// The result, once, when it is ready.
  [[nodiscard]] std::optional<Result> take() {
    if (!running() || !thread_->has_ended()) return {};
    thread_.reset();
    return std::exchange(result_, std::nullopt);
  }

 private:
  std::optional<Result> result_;
  std::optional<BackgroundJob> thread_;
};

}  // namespace gg::workshop
