// The .fo3d parser. The input is the description, and also the one file that it can include.

#include "../target.hpp"
#include "greengames/core/memory_files.hpp"
#include "greengames/fo3d_bake/internal/packs.hpp"
#include "greengames/fo3d_bake/internal/syntax/parse.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  const auto read = [&](const std::string& name) {
    if (name != "a.fo3d" && name != "TEMPLATE_biped.fo3d") throw Refusal({}, {name}, "cannot be read", "");
    return as_text(input);
  };
  const MemoryFiles no_files;
  fo3d_bake::FileCache files({.file_source = &no_files});
  fo3d_bake::Findings findings;
  (void)fo3d_bake::rewritten(as_text(input), fo3d_bake::parse("a.fo3d", {}, read, {"/", files}, findings).rewrites);
  report_once(std::span(&findings, 1), log);
}

}  // namespace gg::fuzz
