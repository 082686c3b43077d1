// An outside program that converts an FBX from memory, standard input to standard output, with its own executor.

#include <algorithm>
#include <atomic>
#include <iostream>
#include <iterator>
#include <thread>

#include "greengames/convert/convert.hpp"

namespace {

/// Nothing like ours: a second thread for each loop, and the jobs from last to first.
class BackwardsExecutor final : public gg::Executor {
 public:
  [[nodiscard]] unsigned concurrency() const override { return 2; }

  void run(std::size_t count, const std::function<void(std::size_t)>& job) override {
    ++loops;
    std::atomic<std::size_t> taken = 0;
    const auto work = [&] {
      for (std::size_t i = taken++; i < count; i = taken++) job(count - 1 - i);
    };
    const std::jthread second(work);
    work();
  }

  std::atomic<int> loops = 0;
};

}  // namespace

int main() try {
  const std::string fbx(std::istreambuf_iterator<char>(std::cin), {});
  BackwardsExecutor executor;
  gg::Diagnostics log;
  const gg::convert::Converted result =
      gg::convert::to_glb(gg::bytes_of(fbx), "sheet.fbx", {}, log, {.executor = &executor});
  std::cout << gg::as_text(result.glb.bytes);
  return executor.loops > 0 ? 0 : 1;
} catch (const std::exception& failure) {
  std::cerr << failure.what() << '\n';
  return 1;
}
