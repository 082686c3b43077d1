#include "common/helper_main.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "greengames/sources/limits.hpp"

namespace gg::app {
namespace {

void limit(int resource, rlim_t most) {
  rlimit bounds{};
  getrlimit(resource, &bounds);
  bounds.rlim_cur = std::min(most, bounds.rlim_max);
  setrlimit(resource, &bounds);
}

void limit_self(std::uint64_t file_bytes, [[maybe_unused]] std::uint64_t memory_per_byte) {
  const auto seconds =
      static_cast<unsigned>(limits::helper_seconds + file_bytes / limits::helper_file_bytes_per_second);
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, seconds);
  alarm(seconds * 20);                                               // For waiting, which takes no processor time.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)  // The sanitizers reserve terabytes.
  limit(RLIMIT_DATA, std::min(limits::helper_bytes_ceiling, limits::helper_bytes + file_bytes * memory_per_byte));
#endif
}

Bytes read_input() {
  Bytes bytes, block(std::size_t{1} << 18);
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin))
    append(bytes, std::span(block).first(count));
  return bytes;
}

}  // namespace

void lift_helper_limits() {
  limit(RLIMIT_DATA, RLIM_INFINITY);
  limit(RLIMIT_CPU, RLIM_INFINITY);
  alarm(0);
}

int run_helper(int argc, std::uint64_t memory_per_byte, const std::function<Bytes(ByteView)>& job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const Bytes request = argc > 1 || isatty(STDIN_FILENO) != 0 ? Bytes() : read_input();
  if (request.empty()) {
    std::fputs("greengames runs this program for you: see greengames importar --help\n", stderr);
    return 2;
  }
  // Whatever a library prints must not get into the answer.
  std::FILE* parent = fdopen(dup(STDOUT_FILENO), "wb");
  if (parent == nullptr) return 1;
  dup2(STDERR_FILENO, STDOUT_FILENO);

  limit_self(request.size(), memory_per_byte);
  const Bytes answer = job(request);
  const bool sent = std::fwrite(answer.data(), 1, answer.size(), parent) == answer.size();
  return std::fclose(parent) == 0 && sent ? 0 : 1;
}

}  // namespace gg::app
