#pragma once

#include <cstdint>

namespace gg::world {

/// Top-level script code runs on tick 0, and the first step is tick 1.
using Tick = std::int64_t;

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0F / ticks_per_second;

/// How many ticks a wait of `seconds`, run at `speed`, takes: at least one.
[[nodiscard]] Tick ticks_for(double seconds, double speed = 1);

/// One run of a clip. The simulation knows only its length.
struct ClipRun {
  int clip = -1;       ///< Into the model's clips, in file order; -1 is the rest pose.
  double seconds = 0;  ///< The clip's length.
  double speed = 1;
  bool repeat = true;
  Tick start = 0;

  /// The time to sample the clip at. `tick` may lie between two ticks. A clip that has ended holds its last pose.
  [[nodiscard]] float time_at(double tick) const;
  /// The tick on which a clip that does not repeat ends.
  [[nodiscard]] Tick end() const { return start + ticks_for(seconds, speed); }
};

/// What to draw: `previous`, which keeps running, fades into `current`.
struct Animation {
  ClipRun current;
  ClipRun previous;
  double blend_seconds = 0;  ///< From `current.start`.

  /// The share of `current`, from 0 to 1.
  [[nodiscard]] float weight_at(double tick) const;
  void change_to(const ClipRun& run, double blend);
};

}  // namespace gg::world
