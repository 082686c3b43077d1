// A node's reach is the distance to its farthest vertex with every limb below it straight, at the largest offsets and
// scales of any clip. A change of its translation moves that vertex by the scale above it. A change of its scale does
// so by its reach, and one of its quaternion by twice that, since a quaternion holds half the angle.

#include "greengames/fit/internal/keys/leverage.hpp"

#include <algorithm>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

/// Half the side of an attachment's stand-in, as a fraction of the model's size.
constexpr float stand_in_size = 0.02F;

float largest_component(vec3 vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }

/// The largest offset from its parent, and the largest scale, that a node has at rest or in any clip.
struct Range {
  float offset;
  float scale;
};

std::vector<Range> ranges_of(const Model& model) {
  std::vector<Range> ranges;
  ranges.reserve(model.nodes.size());
  for (const Node& node : model.nodes)
    ranges.push_back({glm::length(node.local.translation), largest_component(node.local.scale)});
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property == Property::rotation) continue;
      const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
      Range& range = ranges[track.node];
      for (std::size_t i = width / 2; i < track.values.size(); i += width) {
        if (track.property == Property::scale) {
          range.scale = std::max(range.scale, largest_component(track.values[i]));
        } else {
          range.offset = std::max(range.offset, glm::length(track.values[i]));
        }
      }
    }
  }
  return ranges;
}

float size_of_what_moves(const Model& model, const std::vector<Box>& boxes) {
  const std::vector<mat4> world = world_pose(model);
  const std::vector<bool> moves = Tree(model.nodes).with_descendants(animated_nodes(model));
  Box moving;
  for (std::size_t node = 0; node < boxes.size(); ++node) {
    if (!moves[node] || boxes[node].empty()) continue;
    for (const vec3 corner : corners_of(boxes[node])) moving.add(transform_point(world[node], corner));
  }
  const float whole = rest_box(model).diagonal();
  return moving.diagonal() > 0 ? std::min(moving.diagonal(), whole) : whole;
}

}  // namespace

Leverage::Leverage(const Model& model) : levers_(model.nodes.size()), boxes_(carried_boxes(model)) {
  constexpr float tiny = 1e-12F;
  moving_size_ = size_of_what_moves(model, boxes_);
  const std::vector<Range> ranges = ranges_of(model);
  const int count = static_cast<int>(model.nodes.size());

  std::vector<float> parent_scales(count, 1);
  for (int node = 0; node < count; ++node) {
    const int parent = model.nodes[node].parent;
    if (parent != none) parent_scales[node] = std::max(parent_scales[parent] * ranges[parent].scale, tiny);
  }

  std::vector<float> reaches(count);  // To the farthest vertex with every limb straight, in the node's own units.
  for (int node = count - 1; node >= 0; --node) {
    const float scale = std::max(parent_scales[node] * ranges[node].scale, tiny);
    Box& box = boxes_[node];
    // A camera or a light that turns sweeps the whole model.
    const bool aims = model.nodes[node].camera != none || model.nodes[node].light != none;
    if (aims || (box.empty() && reaches[node] == 0)) {
      const vec3 half((aims ? 0.5F : stand_in_size) * moving_size_ / scale);
      box.add(-half), box.add(half);
    }
    if (!box.empty()) reaches[node] = std::max(reaches[node], glm::length(glm::max(-box.min, box.max)));
    const float reach = std::max(reaches[node], tiny);
    levers_[node] = {parent_scales[node], 2 * reach * scale, reach * parent_scales[node]};
    if (const int parent = model.nodes[node].parent; parent != none) {
      reaches[parent] = std::max(reaches[parent], ranges[node].offset + reach * ranges[node].scale);
    }
  }
}

}  // namespace gg::fit
