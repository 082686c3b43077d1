// A .fo3d description, checked and composed among the example wardrobe's files.

#include "../target.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/platform/files.hpp"
#include "support/environment.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  static const test::Scratch scratch;
  const Path path = scratch / "wardrobe/a.fo3d";
  if (!std::filesystem::exists(path.parent_path())) {
    for (const Path folder : {"wardrobe", "robot"})
      std::filesystem::copy(test::source_path("examples" / folder), scratch / folder);
  }
  std::filesystem::remove(path);
  write_file(path, input);
  (void)fo3d_bake::read_outfit(path, "1=1,2=1", log);
}

}  // namespace gg::fuzz
