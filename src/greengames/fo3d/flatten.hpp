#pragma once

#include "greengames/core/diagnostic.hpp"
#include "greengames/fo3d/character.hpp"
#include "greengames/fo3d/transparency.hpp"

namespace gg::fo3d {

/// One outfit as a settled model that stands alone, with its images loaded and its cuts made.
///
/// Each animation becomes a clip that moves the attachments too, with speeds and reversals baked in. Clips have valid,
/// unique ids: `quieto` for Idle, `caminar` for Walk, else the action's name, after the state's name where another
/// state has that action too. What a model cannot hold (effects, emitters, slots past 0) is noted in `log`.
/// Given `alpha_mode_of`, an opaque material takes the transparency of its texture, as in `add_transparency`.
[[nodiscard]] Model flatten(const Character& character, const Layers& layers, Diagnostics& log,
                            const AlphaModeOf& alpha_mode_of = {}, const Host& host = {});

}  // namespace gg::fo3d
