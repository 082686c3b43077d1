#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Core/JobSystem.h>

#include <condition_variable>
#include <deque>
#include <mutex>

#include "greengames/core/host.hpp"

namespace gg::world {

/// Runs the jobs of a physics step on the host's executor.
///
/// Jolt queues a job once those that it depends on have ended, and then waits for them all. That wait is one call of
/// the executor, each of whose workers takes jobs until none is queued or running. A worker sleeps only while another
/// runs a job, so it does not matter how many workers really run at once, or in what order they start.
class Jobs final : public JPH::JobSystem {
 public:
  explicit Jobs(Executor* executor) : executor_(executor) {}

  /// For the next step. It changes no result.
  void use_workers(unsigned most) { workers_ = executor_ == nullptr ? 1 : std::min(most, executor_->concurrency()); }

  [[nodiscard]] int GetMaxConcurrency() const override { return static_cast<int>(workers_); }
  JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                      JPH::uint32 dependencies) override;
  void WaitForJobs(Barrier* barrier) override;

  Barrier* CreateBarrier() override { return &barrier_; }
  void DestroyBarrier(Barrier* /*barrier*/) override {}

 private:
  /// A step has one barrier, for all its jobs, so it need not list them.
  struct WholeStep final : Barrier {
    void AddJob(const JobHandle& /*job*/) override {}
    void AddJobs(const JobHandle* /*jobs*/, JPH::uint /*count*/) override {}
    void OnJobFinished(Job* /*job*/) override {}
  };

  void QueueJob(Job* job) override { QueueJobs(&job, 1); }
  void QueueJobs(Job** jobs, JPH::uint count) override;
  void FreeJob(Job* job) override { delete job; }
  void work();

  Executor* executor_;
  unsigned workers_ = 1;
  WholeStep barrier_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<JPH::Ref<Job>> queue_;
  unsigned running_ = 0;
};

}  // namespace gg::world
