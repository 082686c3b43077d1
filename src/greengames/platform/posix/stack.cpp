#include "greengames/platform/stack.hpp"

#include <sys/resource.h>

namespace gg {

std::uint64_t usual_stack_bytes() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  return limit.rlim_cur;
}

}  // namespace gg
