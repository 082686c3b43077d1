#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string_view>

#include "greengames/core/codes.hpp"

namespace {

#define GG_CAUSE "this processor lacks AVX2, which the physics library needs"
#define GG_FIX "play on a processor from 2015 or later, or turn AVX2 on in the virtual machine"

/// Runs before any library's initialisers, since Jolt's may already be illegal instructions. So it cannot allocate.
void check_processor(int argc, char** argv, char** /*environment*/) {
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) return;
  const bool json = std::any_of(argv, argv + argc, [](std::string_view word) { return word == "--json"; });
  std::puts(
      json ? R"({"ok":false,"diagnostics":[{"code":Code::no_avx2,"severity":"error","file":"","message":")" GG_CAUSE
             R"(","fix":")" GG_FIX R"("}]})"
           : "error GB884: " GG_CAUSE "\n  fix: " GG_FIX);
  std::fflush(stdout);
  _exit(1);
}

}  // namespace

extern "C" {
[[gnu::section(".preinit_array")]] void (*gg_processor_check)(int, char**, char**) = check_processor;
}
