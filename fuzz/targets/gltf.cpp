// The GLB checker and the glTF reader. Whatever the checker accepts, the reader must take.

#include <stdexcept>

#include "../target.hpp"
#include "greengames/contract/check.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  contract::check_glb(input, "a.glb", log);
  const bool valid = !log.has_errors();
  try {
    (void)rest_box(gltf::read(input, {.file = "a.glb"}, log));
  } catch (const Refusal& refusal) {
    // GB810 is for numbers too large to compute with, which glTF allows.
    if (valid && name_of(refusal.diagnostic.code) != "GB810") throw std::logic_error(describe(refusal.diagnostic));
  }
}

}  // namespace gg::fuzz
