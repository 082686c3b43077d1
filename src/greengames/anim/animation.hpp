#pragma once

#include <memory>
#include <vector>

#include "greengames/anim/rig.hpp"
#include "greengames/core/host.hpp"

namespace gg::anim {

struct PackedClip;

/// The default bound on the error of any element of any node's world matrix, were every joint's error to add up.
/// For translations it is in metres, and in proportion on a skeleton of under 1 m or over 4 m.
inline constexpr float default_tolerance = 2e-3F;

/// A clip, packed for playback. Sampling keeps no state, so any time costs the same. Copies share their keys.
class Animation {
 public:
  /// `clip` animates the nodes of `rig`. Neither needs to outlive this. A `tolerance` of 0 keeps the clip exact.
  Animation(const Rig& rig, const Clip& clip, float tolerance = default_tolerance);

  [[nodiscard]] float seconds() const { return seconds_; }
  /// The time of the source key, of any track, that is nearest to `seconds`.
  [[nodiscard]] float nearest_key(float seconds) const;
  /// The memory that it holds.
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const PackedClip& packed() const { return *packed_; }

 private:
  std::shared_ptr<const PackedClip> packed_;
  float seconds_;
};

/// Every clip of `model`, in order, packed side by side.
[[nodiscard]] std::vector<Animation> make_animations(const Rig& rig, const Model& model,
                                                     float tolerance = default_tolerance, const Host& host = {});

/// Overwrites all of `pose`; nodes that the clip leaves alone are at rest. Outside the clip, its ends hold.
void sample(const Animation& animation, float seconds, Pose& pose);

}  // namespace gg::anim
