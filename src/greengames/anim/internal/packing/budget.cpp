// An error in a track grows on its way to a world matrix: with the scales above its node, and for a turn or a scale
// with the distance to the farthest descendant. That growth is the track's gain. Errors add up along a path from a root
// to a leaf, so each moving track gets the tolerance divided by the total gain of the worst path through its node.
// Rounding errors are independent, and are likely to grow only as the root of the sum of the squares of the gains.

#include <algorithm>
#include <cmath>

#include "greengames/anim/internal/packing/pack.hpp"

namespace gg::anim {
namespace {

/// No budget is more than the tolerance over this, however short the chain of joints.
constexpr float least_path_gain = 8;
constexpr float least_likely_gain = 1;
/// The largest error of a clip over what the budgets allow, were they added as squares. Too low a guess costs time.
constexpr float likely_peak = 0.3F;
/// The part of the tolerance that a track may have when it only jitters, as exporters' constant tracks do.
constexpr float jitter_share = 1.0F / 512;

/// Upper bounds for one node, over a whole clip.
struct Leverage {
  float offset = 0;        ///< The length of its translation.
  float scale = 0;         ///< Its largest scale factor.
  float parent_scale = 1;  ///< Of its parent's world matrix.
  float lever = 1;         ///< How much an error in its own frame grows, by its descendants' scales and distances.
  float reach = 0;         ///< The distance to its farthest descendant.

  void include(Property property, vec3 magnitude) {
    if (property == Property::translation) offset = std::max(offset, glm::length(magnitude));
    if (property == Property::scale) scale = std::max({scale, magnitude.x, magnitude.y, magnitude.z});
  }
};

/// The length that the tolerance is a fraction of: a metre, except on a very small or very large skeleton.
float length_unit(const Rig& rig) {
  std::vector<Affine> world(rig.size());
  to_world(rig, rig.rest(), world);
  Box box;
  for (const Affine& matrix : world) box.add(matrix.translation());
  const float size = box.diagonal();
  return size > 0 && size < 1 ? size : std::max(1.0F, size / 4);
}

std::vector<Leverage> leverages(const Rig& rig, const Clip& clip) {
  const int count = static_cast<int>(rig.size());
  std::vector<Leverage> nodes(count);
  for (const Track& track : clip.tracks) {
    const ValueRange range = value_range(track);
    nodes[track.node].include(track.property, glm::max(-range.low, range.high));
  }
  for (int n = 0; n < count; ++n) {
    const Transform rest = rig.rest().get(n);
    nodes[n].include(Property::translation, rest.translation);
    nodes[n].include(Property::scale, glm::abs(rest.scale));
    if (rig.parent(n) == none) continue;
    const Leverage& parent = nodes[rig.parent(n)];
    nodes[n].parent_scale = parent.parent_scale * parent.scale;
  }
  for (int n = count - 1; n >= 0; --n) {
    if (rig.parent(n) == none) continue;
    const Leverage& node = nodes[n];
    Leverage& parent = nodes[rig.parent(n)];
    parent.lever = std::max(parent.lever, node.scale * node.lever);
    parent.reach = std::max(parent.reach, node.offset + node.scale * node.reach);
  }
  return nodes;
}

/// An error of `size` in a track's value causes at most an error of `gain` in a world matrix.
struct Sensitivity {
  float size;
  float gain;
};

Sensitivity sensitivity(const Leverage& node, Property property, float unit) {
  if (property == Property::translation) return {unit / std::max(node.parent_scale, 1e-6F), 1};
  // At least 1, because a mesh under a small scale is large in its own units.
  const float gain =
      std::max(1.0F, node.parent_scale * node.scale * node.lever) + node.parent_scale * node.scale * node.reach / unit;
  return property == Property::scale ? Sensitivity{node.scale, gain} : Sensitivity{1, 2 * gain};
}

/// For each node, the largest sum of `amounts` on a path through it, from a root to a leaf.
std::vector<float> worst_paths(const Rig& rig, std::vector<float> amounts) {
  const int count = static_cast<int>(rig.size());
  std::vector<float> below(count);
  for (int n = count - 1; n >= 0; --n) {
    if (rig.parent(n) != none) below[rig.parent(n)] = std::max(below[rig.parent(n)], amounts[n] + below[n]);
  }
  for (int n = 0; n < count; ++n) {
    if (rig.parent(n) != none) amounts[n] += amounts[rig.parent(n)];
  }
  std::ranges::transform(amounts, below, amounts.begin(), std::plus());
  return amounts;
}

}  // namespace

std::array<vec4, 4> bezier_points(const Track& track, std::size_t key) {
  const float third = (track.times[key + 1] - track.times[key]) / 3;
  const vec4* values = &track.values[3 * key + 1];
  return {values[0], values[0] + values[1] * third, values[3] - values[2] * third, values[3]};
}

ValueRange value_range(const Track& track) {
  const bool cubic = track.interpolation == Interpolation::cubic;
  ValueRange range{track.values[cubic ? 1 : 0], track.values[cubic ? 1 : 0]};
  const auto include = [&](std::span<const vec4> values) {
    for (const vec4 value : values) range = {glm::min(range.low, value), glm::max(range.high, value)};
  };
  if (!cubic) include(track.values);
  for (std::size_t key = 0; cubic && key + 1 < track.times.size(); ++key) include(bezier_points(track, key));
  return range;
}

Budgets share_tolerance(const Rig& rig, const Clip& clip, float tolerance) {
  const float unit = length_unit(rig);
  const std::vector<Leverage> nodes = leverages(rig, clip);
  Budgets budgets{.shell = {unit}};
  // A mesh under a small scale is large in its own units.
  for (const Leverage& node : nodes) {
    budgets.shell.radii.push_back(unit / std::clamp(node.parent_scale * node.scale, 1e-6F, 1.0F));
  }
  std::vector<float> gains(nodes.size()), squares(nodes.size());
  for (const Track& track : clip.tracks) {
    const auto [size, gain] = sensitivity(nodes[track.node], track.property, unit);
    const ValueRange range = value_range(track);
    const float jitter = tolerance * jitter_share * size;
    const bool moves = glm::distance(range.low, range.high) > jitter * rounding_share;
    if (moves) {
      gains[track.node] += gain;
      squares[track.node] += gain * gain;
    }
    const float budget = moves ? tolerance * size : jitter;
    budgets.tracks.push_back({&track, budget, budget, moves});
  }
  gains = worst_paths(rig, std::move(gains));
  squares = worst_paths(rig, std::move(squares));
  for (BudgetedTrack& track : budgets.tracks) {
    if (!track.moves) continue;
    const int node = track.track->node;
    track.budget /= std::max(least_path_gain, gains[node]);
    track.likely_budget /= std::max(least_likely_gain, std::sqrt(squares[node]) * likely_peak);
  }
  return budgets;
}

}  // namespace gg::anim
