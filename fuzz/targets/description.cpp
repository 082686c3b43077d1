// A .fo3d source: parsed, and where it parses, checked and composed among the example wardrobe's files.

#include "../target.hpp"
#include "greengames/fo3d_bake/load.hpp"
#include "greengames/fo3d_bake/syntax/parse.hpp"
#include "support/environment.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  static const test::Scratch scratch;
  const Path path = scratch / "wardrobe/a.fo3d";
  if (!std::filesystem::exists(path.parent_path())) {
    for (const Path folder : {"wardrobe", "robot"})
      std::filesystem::copy(test::source_path("examples" / folder), scratch / folder);
  }
  const fo3d_bake::Parsed parsed =
      fo3d_bake::parse("a.fo3d", {}, [&](const std::string&) { return as_text(input); }, {}, log);
  (void)fo3d_bake::rewritten(as_text(input), parsed.rewrites);
  // Loading meshes is a hundred times slower than parsing, so only some inputs go on.
  if (log.has_errors() || input.size() % 8 != 0) return;
  std::filesystem::remove(path);
  write_file(path, input);
  (void)fo3d_bake::read_outfit(path, "1=1,2=1", log);
}

}  // namespace gg::fuzz
