#pragma once

#include <memory>

#include "greengames/core/host.hpp"

namespace gg {

/// Work on a thread of its own, so that a window stays alive. Destroying the job cancels the work, and waits for it.
class BackgroundJob {
 public:
  /// `work` gets a copy of `host` that is cancelled with the job as well. It may throw `Cancelled`, and nothing else.
  BackgroundJob(const Host& host, std::function<void(const Host&)> work);
  ~BackgroundJob();

  /// Returns at once.
  void cancel();
  /// Once this is true, all that the work wrote may be read.
  [[nodiscard]] bool has_ended() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg
