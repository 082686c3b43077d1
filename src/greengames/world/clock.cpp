#include "greengames/world/clock.hpp"

#include <algorithm>
#include <cmath>

namespace gg::world {

Tick ticks_for(double seconds, double speed) {
  constexpr double never = 1e15;
  return static_cast<Tick>(std::clamp(std::ceil(seconds * ticks_per_second / speed - 0.001), 1.0, never));
}

float ClipRun::time_at(double tick) const {
  const double elapsed = std::max(tick - static_cast<double>(start), 0.0) * speed / ticks_per_second;
  return static_cast<float>(repeat && seconds > 0 ? std::fmod(elapsed, seconds) : std::min(elapsed, seconds));
}

float Animation::weight_at(double tick) const {
  if (blend_seconds <= 0) return 1;
  const double elapsed = (tick - static_cast<double>(current.start)) / ticks_per_second;
  return static_cast<float>(std::clamp(elapsed / blend_seconds, 0.0, 1.0));
}

void Animation::change_to(const ClipRun& run, double blend) {
  // Only two clips are drawn at once, so an interrupted blend goes on from the one that shows most.
  if (weight_at(static_cast<double>(run.start)) >= 0.5F) previous = current;
  current = run;
  blend_seconds = blend;
}

}  // namespace gg::world
