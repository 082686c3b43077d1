#pragma once

#include "greengames/world/entities.hpp"

namespace gg::world {

inline constexpr double gait_blend_seconds = 0.15;

/// The clip for a character's gait, or the closest that its model has.
[[nodiscard]] ClipRun gait_clip(const Character& character, Tick tick);

/// Fades to that clip, unless a script's has the whole body.
void follow_gait(Character& character, Tick tick, double blend_seconds);

}  // namespace gg::world
