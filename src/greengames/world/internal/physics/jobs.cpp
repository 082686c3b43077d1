#include "greengames/world/internal/physics/jobs.hpp"

namespace gg::world {

JPH::JobHandle Jobs::CreateJob(const char* name, JPH::ColorArg color, const JobFunction& function,
                               JPH::uint32 dependencies) {
  JobHandle handle(new Job(name, color, this, function, dependencies));
  if (dependencies == 0) QueueJob(handle.GetPtr());
  return handle;
}

void Jobs::QueueJobs(Job** jobs, JPH::uint count) {
  const std::scoped_lock lock(mutex_);
  queue_.insert(queue_.end(), jobs, jobs + count);
  changed_.notify_all();
}

void Jobs::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return !queue_.empty() || running_ == 0; });
    if (queue_.empty()) return;
    const JPH::Ref<Job> job = std::move(queue_.front());
    queue_.pop_front();
    ++running_;
    lock.unlock();
    job->Execute();
    lock.lock();
    if (--running_ == 0) changed_.notify_all();
  }
}

void Jobs::WaitForJobs(Barrier* /*barrier*/) {
  if (workers_ == 1) return work();
  executor_->run(workers_, [this](std::size_t) { work(); });
}

}  // namespace gg::world
