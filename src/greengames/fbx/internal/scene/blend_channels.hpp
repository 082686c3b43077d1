#pragma once

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

/// One slider of a blend shape, which passes through its shapes in turn.
struct BlendChannel {
  /// A target, and the percentage at which it is fully reached. The mesh itself is the stop at zero, with no target.
  struct Stop {
    double percent = 0;
    int target = none;
  };
  int object = none;
  double percent = 0;       ///< As saved.
  std::vector<Stop> stops;  ///< Rising, and at least two.

  /// Sets the weights of the two targets that are mixed at a percentage. Beyond the outer stops, those are extended.
  void set_weights(double at_percent, std::span<float> weights) const;
};

/// A geometry's blend shapes, with a morph target for each shape, in-betweens included.
struct BlendChannels {
  std::vector<BlendChannel> channels;
  std::vector<MorphTarget> targets;
  struct Source {
    int shape = none;
    int channel = none;
  };
  std::vector<Source> sources;  ///< The objects of each target.
};

[[nodiscard]] BlendChannels read_blend_channels(const ObjectGraph& document, int geometry);

}  // namespace gg::fbx
