#pragma once

#include <vector>

#include "greengames/anim/crowd.hpp"

namespace gg::bench {

enum class Mode { play, blend, seek };

/// A crowd at 60 frames a second, in which instances take the clips in turn, each with its own phase and speed.
/// docs/animation.md defines it, so that another runtime can run the same one.
class Workload {
 public:
  /// `animations` is not empty, holds no clip of zero length, and outlives this.
  Workload(std::span<const anim::Animation> animations, Mode mode, int count);

  /// What each instance shows on a frame. Valid until the next call.
  [[nodiscard]] std::span<const anim::Instance> at(int frame);

 private:
  struct Pace {
    double phase;
    double seconds;
    double laps_per_frame;
    double other_seconds;
    double other_laps_per_frame;
  };

  Mode mode_;
  std::vector<Pace> paces_;
  std::vector<anim::Instance> instances_;
};

}  // namespace gg::bench
