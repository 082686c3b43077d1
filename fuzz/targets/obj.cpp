// OBJ and MTL. The input is both, since each skips the other's lines.

#include "../target.hpp"
#include "greengames/sources/read.hpp"
#include "support/environment.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  static test::Scratch scratch;
  for (const char* name : {"kit/a.obj", "kit/a.mtl"}) std::filesystem::remove(scratch / name);
  scratch.write("kit/a.mtl", as_text(input));
  (void)sources::read_model(scratch.write("kit/a.obj", as_text(input)), {}, log);
}

}  // namespace gg::fuzz
