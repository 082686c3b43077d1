#pragma once

#include <optional>
#include <span>
#include <vector>

#include "greengames/anim/internal/packing/packed_clip.hpp"

/// The steps from a `Clip` to a `PackedClip`.
namespace gg::anim {

/// A track, with the error that it may have: a distance between values, which for unit quaternions is half an angle.
struct BudgetedTrack {
  const Track* track;
  float budget;         ///< Safe even where the errors of all tracks add up.
  float likely_budget;  ///< Larger, for errors that are independent and partly cancel. It needs checking.
  bool moves;           ///< Otherwise it only jitters.
};

/// The parts of a budget that go to rounding, and to interpolation. Treating a number as constant counts as rounding.
inline constexpr float rounding_share = 0.65F;
inline constexpr float interpolation_share = 1 - rounding_share;

/// How the error of a world matrix is taken: the farthest that a point moves which lies `radii[node]` from the node
/// along one of its axes, in the node's own frame, over `unit`.
struct Shell {
  float unit = 1;
  std::vector<float> radii;
};

struct Budgets {
  std::vector<BudgetedTrack> tracks;
  Shell shell;
};

/// Shares out a bound on world matrices among the clip's tracks, by how far each one's error can carry.
[[nodiscard]] Budgets share_tolerance(const Rig& rig, const Clip& clip, float tolerance);

/// A box that holds a track's value at all times. Rotations are not normalised.
struct ValueRange {
  vec4 low;
  vec4 high;
};
[[nodiscard]] ValueRange value_range(const Track& track);

/// The four Bezier points of a cubic track, from `key` to the next key.
[[nodiscard]] std::array<vec4, 4> bezier_points(const Track& track, std::size_t key);

/// Each time at which any of the tracks has a key, rising.
[[nodiscard]] std::vector<float> key_times(std::span<const BudgetedTrack> tracks);

/// The time of each row of the key tables: every key of every track, twice where one steps, and more where curves
/// need them. Empty where the tables would be far larger than the tracks.
[[nodiscard]] std::optional<std::vector<float>> choose_rows(std::span<const BudgetedTrack> tracks);

/// Everything but `rest`.
[[nodiscard]] PackedClip pack(const Rig& rig, const Clip& clip, float tolerance);

}  // namespace gg::anim
