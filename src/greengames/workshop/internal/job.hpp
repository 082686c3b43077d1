#pragma once

#include <chrono>
#include <future>
#include <optional>

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::workshop {

/// Runs `work`, and turns whatever it throws into an error in `log`, since no failure may close the window.
void attempt(Diagnostics& log, const auto& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    log.add(refusal.diagnostic);
  } catch (const std::exception& failure) {
    log.error(Code::workshop_failure, {}, failure.what(), "run `greengames importar` on the file to learn more");
  }
}

/// Work on another thread, so that the window stays alive. Destroying a job waits for it.
template <class Value>
class Job {
 public:
  struct Result {
    std::optional<Value> value;  ///< Empty after a failure.
    Diagnostics log;
  };

  [[nodiscard]] bool running() const { return future_.valid(); }

  /// `work` takes a `Diagnostics&`, and owns all else that it uses.
  void start(auto work) {
    future_ = std::async(std::launch::async, [work = std::move(work)] {
      Result result;
      attempt(result.log, [&] { result.value = work(result.log); });
      return result;
    });
  }

  /// The result, once, when it is ready.
  [[nodiscard]] std::optional<Result> take() {
    if (!running() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    return future_.get();
  }

 private:
  std::future<Result> future_;
};

}  // namespace gg::workshop
