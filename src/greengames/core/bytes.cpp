#include "greengames/core/bytes.hpp"

#define XXH_INLINE_ALL
#ifdef __EMSCRIPTEN__
#include <arm_neon.h>  // xxhash would include it where C++ is not allowed.
#endif
#include <xxhash.h>

namespace gg {

std::uint64_t hash_bytes(ByteView bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace gg
