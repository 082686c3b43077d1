#pragma once

#include "greengames/fo3d_bake/bake.hpp"
#include "support/environment.hpp"

namespace gg::fuzz {

/// The example wardrobe's description, baked on first use.
inline Path baked_wardrobe() {
  static const test::Scratch scratch;
  Diagnostics log;
  [[maybe_unused]] static const fo3d_bake::Baked baked =
      fo3d_bake::bake(test::source_path("examples/wardrobe"), scratch / "baked", log);
  return scratch / "baked/robot.fo3d";
}

}  // namespace gg::fuzz
