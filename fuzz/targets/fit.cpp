// Fitting whatever the glTF reader takes. The result must meet the contract.

#include "greengames/fit/fit.hpp"

#include <stdexcept>

#include "../target.hpp"
#include "greengames/contract/check.hpp"
#include "greengames/gltf/read.hpp"

namespace gg::fuzz {

void try_input(ByteView input, Diagnostics& log) {
  Model model = gltf::read(input, {.file = "a.glb", .images = false}, log);
  for (std::size_t i = 0; i < model.clips.size(); ++i) model.clips[i].name = "clip" + std::to_string(i);
  const fit::Budget budget{.triangles = input.size() % 2 == 0 ? 24 : profile::unlimited};
  Diagnostics verdict;
  contract::check_glb(fit::fit(std::move(model), budget, "a.glb").glb.bytes, "result", verdict);
  if (verdict.has_errors()) throw std::logic_error(describe(verdict.items().front()));
}

}  // namespace gg::fuzz
