// OBJ and MTL. The input is both, since each skips the other's lines.

#include "../target.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/sources/read.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  MemoryFiles files;
  for (const char* name : {"kit/a.obj", "kit/a.mtl"}) files.add(name, input);
  (void)sources::read_model("kit/a.obj", {}, log, {.file_source = &files});
}

}  // namespace gg::fuzz
