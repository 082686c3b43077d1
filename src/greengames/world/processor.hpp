#pragma once

#include "greengames/core/codes.hpp"
#include "greengames/core/diagnostic.hpp"

namespace gg::world {

/// Throws GB884 where the processor cannot run the physics. A shared Jolt may already fail there as it is loaded, so
/// this is inline: a launcher can ask without linking it.
inline void check_processor() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi")) return;
  throw Refusal(Code::no_avx2, {}, "this processor lacks AVX2, which the physics library needs",
                "play on a processor from 2015 or later, or turn AVX2 on in the virtual machine");
#endif
}

}  // namespace gg::world
