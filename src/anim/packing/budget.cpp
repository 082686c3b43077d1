#include <algorithm>

#include "greengames/anim/packing/pack.hpp"

namespace gg::anim {
namespace {

/// A budget is never more than one part in this many, however short the chain of joints.
constexpr int fewest_shares = 8;

/// Upper bounds for one node, over a whole clip.
struct Leverage {
  float offset = 0;        ///< The length of its translation.
  float scale = 0;         ///< Its largest scale factor.
  float parent_scale = 1;  ///< Of its parent's world matrix.
  float lever = 1;         ///< How much an error in its own frame grows, by its descendants' scales and distances.
  float reach = 0;         ///< The distance to its farthest descendant.
  int tracks = 0;
  int tracks_above = 0;
  int tracks_below = 0;  ///< On the path to a leaf that has the most.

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
    nodes[track.node].tracks += range.low != range.high;
  }
  for (int n = 0; n < count; ++n) {
    const Transform rest = rig.rest().get(n);
    nodes[n].include(Property::translation, rest.translation);
    nodes[n].include(Property::scale, glm::abs(rest.scale));
    if (rig.parent(n) == none) continue;
    const Leverage& parent = nodes[rig.parent(n)];
    nodes[n].parent_scale = parent.parent_scale * parent.scale;
    nodes[n].tracks_above = parent.tracks_above + parent.tracks;
  }
  for (int n = count - 1; n >= 0; --n) {
    if (rig.parent(n) == none) continue;
    const Leverage& node = nodes[n];
    Leverage& parent = nodes[rig.parent(n)];
    parent.lever = std::max(parent.lever, node.scale * node.lever);
    parent.reach = std::max(parent.reach, node.offset + node.scale * node.reach);
    parent.tracks_below = std::max(parent.tracks_below, node.tracks + node.tracks_below);
  }
  return nodes;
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

std::vector<BudgetedTrack> share_tolerance(const Rig& rig, const Clip& clip, float tolerance) {
  const float unit = length_unit(rig);
  const std::vector<Leverage> nodes = leverages(rig, clip);
  std::vector<BudgetedTrack> tracks;
  for (const Track& track : clip.tracks) {
    const Leverage& node = nodes[track.node];
    const float share = tolerance / std::max(fewest_shares, node.tracks_above + node.tracks + node.tracks_below);
    // At least 1, because a mesh under a small scale is large in its own units.
    const float gain = std::max(1.0F, node.parent_scale * node.scale * std::max(node.lever, node.reach / unit));
    float budget = share / (2 * gain);
    if (track.property == Property::scale) budget = share * node.scale / gain;
    if (track.property == Property::translation) budget = share * unit / std::max(node.parent_scale, 1e-6F);
    tracks.push_back({&track, budget});
  }
  return tracks;
}

}  // namespace gg::anim
