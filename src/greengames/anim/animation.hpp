#pragma once

#include <memory>
#include <vector>

#include "greengames/anim/rig.hpp"
#include "greengames/core/host.hpp"

namespace gg::anim {

struct PackedClip;

/// The default bound on the error of any node's world matrix: how far a point may stray that lies 1 m from the node,
/// along one of its axes. It also bounds each element. It is in metres, and lengths are in proportion on a skeleton of
/// under 1 m or over 4 m.
inline constexpr float default_tolerance = 1e-3F;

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

/// What one member of a crowd shows: a clip, a mix of two, or a pose that is already made.
struct Instance {
  const Animation* animation = nullptr;  ///< Null for the rest pose.
  const Animation* other = nullptr;      ///< Null where there is nothing to mix in.
  float seconds = 0;
  float other_seconds = 0;
  float other_weight = 0;
  const Pose* pose = nullptr;  ///< In place of all the above. Such an instance is composed on its own, which is slower.
};

/// Every clip of `model`, in order, packed side by side.
[[nodiscard]] std::vector<Animation> make_animations(const Rig& rig, const Model& model,
                                                     float tolerance = default_tolerance, const Host& host = {});

/// Overwrites all of `pose`; nodes that the clip leaves alone are at rest. Outside the clip, its ends hold.
void sample(const Animation& animation, float seconds, Pose& pose);

}  // namespace gg::anim
