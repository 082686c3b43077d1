// Binary and ASCII FBX.

#include "../target.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) { (void)rest_box(fbx::read(input, {.file = "a.fbx"}, log)); }

}  // namespace gg::fuzz
