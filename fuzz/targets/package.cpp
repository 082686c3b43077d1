// A .ggx: the input as it is or, where it looks like JSON, compressed first.

#include "greengames/game/package.hpp"

#include <libdeflate.h>

#include "../target.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& /*log*/) {
  Bytes package(input.begin(), input.end());
  if (as_text(input).starts_with('{')) {
    static libdeflate_compressor* const compressor = libdeflate_alloc_compressor(0);
    package.resize(libdeflate_gzip_compress_bound(compressor, input.size()));
    package.resize(libdeflate_gzip_compress(compressor, input.data(), input.size(), package.data(), package.size()));
  }
  (void)game::unpack(package, "a.ggx");
}

}  // namespace gg::fuzz
