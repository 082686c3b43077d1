#pragma once

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/character.hpp"

namespace gg::fo3d {

/// One outfit as a settled model that stands alone, with its images loaded and its cuts made.
///
/// Each animation becomes a clip that moves the attachments too, with speeds and reversals baked in. Clips have valid,
/// unique ids: `quieto` for Idle, `caminar` for Walk, else the action's name, after the state's name where another
/// state has that action too. What a model cannot hold (effects, emitters, slots past 0) is noted in `log`.
[[nodiscard]] Model flatten(const Character& character, const Layers& layers, Diagnostics& log);

}  // namespace gg::fo3d
