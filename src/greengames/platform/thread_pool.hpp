#pragma once

#include <memory>

#include "greengames/core/host.hpp"

namespace gg {

/// An `Executor` whose threads start when there is work for them, sleep when idle, and end with the pool.
class ThreadPool final : public Executor {
 public:
  /// `threads` counts the caller's; 0 means one for each core that the process may use.
  explicit ThreadPool(unsigned threads = 0);
  ~ThreadPool() override;

  [[nodiscard]] unsigned concurrency() const override;
  /// Allocates nothing once the threads have started. Several threads may call it at once.
  void run(std::size_t count, const std::function<void(std::size_t)>& job) override;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gg
