// A module has one thread, since more would need headers that static hosts do not send.
#include "greengames/platform/stack.hpp"
#include "greengames/platform/thread_pool.hpp"

namespace gg {

struct ThreadPool::State {};

ThreadPool::ThreadPool(unsigned /*threads*/) {}
ThreadPool::~ThreadPool() = default;

unsigned ThreadPool::concurrency() const { return 1; }

void ThreadPool::run(std::size_t count, const std::function<void(std::size_t)>& job) {
  for (std::size_t i = 0; i < count; ++i) job(i);
}

// Most of a frame is on the JavaScript engine's own stack, which the module cannot see. With this much of the module's,
// scripts nest as deeply as elsewhere before that one runs out.
std::uint64_t usual_stack_bytes() { return 2 * 1024 * 1024; }

}  // namespace gg
