// A clip is cut where a track steps, and each piece is posed at its middle. Each track's length along the piece bounds
// how far it strays from that pose. Those bounds are carried down the hierarchy, and widen the box that each node
// carries. A piece whose widened boxes reach far beyond the poses seen so far is halved, which about halves the bounds.

#include "greengames/anim/extent.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "greengames/anim/animation.hpp"
#include "greengames/anim/internal/packing/pack.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::anim {
namespace {

/// The margin that is accepted around the poses seen so far, as a part of their diagonal.
constexpr float accepted_margin = 0.03F;
/// A clip is halved no more often than this.
constexpr int most_halvings = 13;

/// An upper bound on how fast a linear or cubic track moves after `key`, as a distance or angle for the whole span.
float span_length(const Track& track, std::size_t key) {
  const bool rotation = track.property == Property::rotation;
  if (track.interpolation == Interpolation::linear) {
    const vec4 from = track.values[key], to = track.values[key + 1];
    if (!rotation) return glm::distance(from, to);
    return 4 * std::asin(std::min(glm::distance(from, to), glm::distance(from, -to)) / 2);
  }
  const std::array<vec4, 4> points = bezier_points(track, key);
  const vec4 middle = points[0] + points[3];
  float speed = 0, least_norm = glm::dot(points[0], middle);
  for (int i = 1; i < 4; ++i) {
    speed = std::max(speed, 3 * glm::distance(points[i - 1], points[i]));
    least_norm = std::min(least_norm, glm::dot(points[i], middle));
  }
  if (!rotation) return speed;
  return 2 * speed / (least_norm > 0 ? least_norm / glm::length(middle) : 1e-3F);
}

/// A track whose x is how far `track` has moved since its start.
Track odometer(const Track& track) {
  Track moved{track.node, Property::translation, Interpolation::linear, track.times, {vec4(0)}};
  for (std::size_t key = 0; key + 1 < track.times.size(); ++key) {
    moved.values.emplace_back(moved.values.back().x + span_length(track, key));
  }
  return moved;
}

class BoundsSearch {
 public:
  BoundsSearch(const Model& model, const Clip& clip, std::span<const Box> carried)
      : model_(model), clip_(clip), carried_(carried) {
    for (const Track& track : clip.tracks) {
      const ValueRange range = value_range(track);
      if (range.low == range.high) continue;
      if (track.interpolation == Interpolation::step) {
        stepping_.push_back({&track, 0});
      } else {
        odometers_.emplace_back(track.property, odometer(track));
      }
    }
  }

  Box run() {
    float from = 0;
    cover(clip_.seconds, clip_.seconds);
    for (const float step : key_times(stepping_)) cover(std::exchange(from, step), step);
    cover(from, clip_.seconds);
    if (bounds_.empty()) return bounds_;
    const float rounding = default_tolerance * bounds_.diagonal();
    return {bounds_.min - rounding, bounds_.max + rounding};
  }

 private:
  /// A node in the middle of a piece, and bounds over the piece.
  struct Sweep {
    mat4 world{1};
    float scale = 1;         ///< The most that its world matrix stretches.
    float linear_drift = 0;  ///< How far a unit vector in its frame strays.
    float origin_drift = 0;  ///< How far its origin strays.
  };

  /// Covers the times from `from` until just before `to`, between which nothing steps.
  void cover(float from, float to) {
    const float halfway = std::midpoint(from, to), middle = halfway < to ? halfway : from;
    const Box swept = sweep(from, middle, to);
    if (swept.empty()) return;
    const vec3 margin = glm::max(seen_.min - swept.min, swept.max - seen_.max);
    const bool tight = std::max({margin.x, margin.y, margin.z}) <= accepted_margin * seen_.diagonal();
    if (tight || middle == from || to - from <= std::ldexp(clip_.seconds, -most_halvings)) {
      bounds_.add(swept.min);
      bounds_.add(swept.max);
    } else {
      cover(from, middle);
      cover(middle, to);
    }
  }

  Box sweep(float from, float middle, float to) {
    std::vector<vec3> strays(model_.nodes.size(), vec3(0));  // By `Property`.
    for (const auto& [property, track] : odometers_) {
      const float at_middle = sample(track, middle).x;
      strays[track.node][static_cast<int>(property)] =
          std::max(at_middle - sample(track, from).x, sample(track, to).x - at_middle);
    }
    const std::vector<Transform> locals = local_pose(model_, &clip_, middle);
    std::vector<Sweep> sweeps(locals.size());
    Box swept;
    for (std::size_t n = 0; n < locals.size(); ++n) {
      const Sweep parent = model_.nodes[n].parent == none ? Sweep() : sweeps[model_.nodes[n].parent];
      const float moved = strays[n].x, turned = std::min(strays[n].y, 2.0F), grown = strays[n].z;
      const vec3 factors = glm::abs(locals[n].scale);
      const float scale = std::max({factors.x, factors.y, factors.z});
      const Sweep& node = sweeps[n] = {
          parent.world * to_matrix(locals[n]), parent.scale * (scale + grown),
          parent.linear_drift * scale + parent.scale * (turned * scale + grown),
          parent.origin_drift + parent.linear_drift * glm::length(locals[n].translation) + parent.scale * moved};

      const Box& box = carried_[n];
      if (box.empty()) continue;
      const vec3 centre = transform_point(node.world, box.centre());
      vec3 half(0);
      for (int axis = 0; axis < 3; ++axis) half += glm::abs(vec3(node.world[axis])) * (box.size()[axis] / 2);
      const float drift = node.origin_drift + node.linear_drift * glm::length(glm::max(-box.min, box.max));
      for (const float side : {-1.0F, 1.0F}) {
        seen_.add(centre + side * half);
        swept.add(centre + side * (half + drift));
      }
    }
    return swept;
  }

  const Model& model_;
  const Clip& clip_;
  std::span<const Box> carried_;
  std::vector<BudgetedTrack> stepping_;
  std::vector<std::pair<Property, Track>> odometers_;
  Box seen_;
  Box bounds_;
};

}  // namespace

std::vector<Box> clip_bounds(const Model& model, const Host& host) {
  const std::vector<Box> carried = carried_boxes(model);
  std::vector<Box> bounds(model.clips.size());
  host.for_each(bounds.size(), [&](std::size_t i) { bounds[i] = BoundsSearch(model, model.clips[i], carried).run(); });
  return bounds;
}

}  // namespace gg::anim
