// Folding a joint hands its vertices to its nearest surviving ancestor, its heir, and its motion to its children. The
// cost is how far the box of those vertices lies apart under the two nodes, over poses of the clips, times their
// largest weight. Joints are taken greedily from a queue. A fold makes its heir's box larger and its children's heir
// more distant, so a cost is checked again when it reaches the top, and goes back into the queue if it has risen.

#include <glm/matrix.hpp>

#include <algorithm>
#include <queue>

#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/influences.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

/// A skin of every node, bound at rest, so that a joint's number is its node's.
Skin skin_of_all_nodes(const Model& model) {
  Skin skin;
  for (const mat4& world : invertible_rest_pose(model)) {
    skin.joints.push_back(static_cast<int>(skin.joints.size()));
    skin.inverse_binds.emplace_back(glm::inverse(glm::dmat4(world)));
  }
  return skin;
}

/// The vertices weighted to a node, at rest.
struct Load {
  Box box;
  float weight = 0;  ///< The largest.
  float error = 0;   ///< What earlier folds into this node cost.
};

std::vector<Load> loads_of(const Model& model) {
  std::vector<Load> loads(model.nodes.size());
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    for (std::size_t v = 0; v < primitive.weights.size(); ++v) {
      for_each_influence(primitive, v, [&](int joint, float weight) {
        Load& load = loads[model.skins[model.nodes[node].skin].joints[joint]];
        load.box.add(primitive.positions[v]);
        load.weight = std::max(load.weight, weight);
      });
    }
  });
  return loads;
}

/// How every node moves the rest pose, at moments spread over the clips.
Poses motions_of(const Model& model) {
  constexpr std::size_t most_moments = 192, most_matrices = 2'000'000;
  const Skin all = skin_of_all_nodes(model);
  Poses motions = spread_poses(model, std::min(most_moments, most_matrices / model.nodes.size()));
  for (std::vector<mat4>& motion : motions) motion = palette_of(all, motion);
  return motions;
}

/// What it costs that each node's children cannot take over the shear of its uneven scale, at rest or in a clip.
std::vector<float> shear_costs(const Model& model) {
  constexpr float noise = 1e-4F;
  std::vector<float> unevenness(model.nodes.size()), costs(model.nodes.size());
  const auto add = [&](std::size_t node, vec3 scale) {
    scale = glm::abs(scale);
    const auto [least, most] = std::minmax({scale.x, scale.y, scale.z});
    if (most > 0) unevenness[node] = std::max(unevenness[node], 1 - least / most - noise);
  };
  for (std::size_t node = 0; node < costs.size(); ++node) add(node, model.nodes[node].local.scale);
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property != Property::scale) continue;
      const std::size_t width = track.interpolation == Interpolation::cubic ? 3 : 1;
      for (std::size_t i = width / 2; i < track.values.size(); i += width) add(track.node, track.values[i]);
    }
  }
  const float size = rest_box(model).diagonal();
  for (const Node& node : model.nodes) {
    if (node.parent != none) costs[node.parent] = unevenness[node.parent] * size;
  }
  return costs;
}

/// Removes the nodes, and keeps the skin's rest pose where shear goes with them.
void remove_and_rebind(Model& model, const std::vector<bool>& removed) {
  if (model.skins.empty()) return remove_nodes(model, removed);
  Skin& skin = model.skins[0];
  const std::vector<mat4> before = world_pose(model);
  const std::vector<int> old_joints = skin.joints;
  remove_nodes(model, removed);
  const std::vector<mat4> after = world_pose(model);
  for (std::size_t j = 0; j < old_joints.size(); ++j) {
    const glm::dmat4 now(after[skin.joints[j]]), was(before[old_joints[j]]);
    if (now == was || glm::determinant(now) == 0 || glm::determinant(was) == 0) continue;
    skin.inverse_binds[j] = glm::inverse(now) * was * glm::dmat4(skin.inverse_binds[j]);
  }
}

}  // namespace

std::vector<int> folding_order(const Model& model, const NameSet& keep) {
  // A joint that the clips leave still may yet be moved by other clips, so small ones go first.
  constexpr float cost_of_size = 1e-3F;
  const auto motions = motions_of(model);
  const std::vector<float> shears = shear_costs(model);
  std::vector<Load> loads = loads_of(model);
  DisjointSets heirs(loads.size());  // A folded node's leader is the one that took its weights.
  const auto heir_of = [&](int node) { return static_cast<int>(heirs.leader(model.nodes[node].parent)); };
  const auto cost_of = [&](int node) {
    const Load& load = loads[node];
    if (load.box.empty()) return shears[node];
    const int heir = heir_of(node);
    float gap = 0;
    for (const auto& motion : motions) gap = std::max(gap, squared_gap(motion[node], motion[heir], load.box));
    return shears[node] + load.error + load.weight * (std::sqrt(gap) + cost_of_size * load.box.diagonal());
  };

  std::priority_queue<std::pair<float, int>> queue;  // By negated cost.
  for (int index = 0; index < std::ssize(loads); ++index) {
    const Node& node = model.nodes[index];
    if (node.parent != none && node.mesh == none && !keep.contains(node.name)) queue.emplace(-cost_of(index), index);
  }
  std::vector<int> order;
  while (!queue.empty()) {
    const auto [listed_cost, node] = queue.top();
    queue.pop();
    const float cost = cost_of(node);
    if (cost > -listed_cost) {  // A neighbour was folded since it was listed.
      queue.emplace(-cost, node);
      continue;
    }
    order.push_back(node);
    heirs.join(node, heir_of(node));
    Load& heir = loads[heir_of(node)];
    if (loads[node].box.empty()) continue;
    heir.box.add(loads[node].box.min);
    heir.box.add(loads[node].box.max);
    heir.weight = std::max(heir.weight, loads[node].weight);
    heir.error = std::max(heir.error, cost);
  }
  return order;
}

void fold_joints(Model& model, std::span<const int> nodes) {
  std::vector<bool> removed(model.nodes.size());
  for (const int node : nodes) removed[node] = true;
  const Skin all = skin_of_all_nodes(model);
  Skin survivors;
  std::vector<int> numbers;  // In `survivors`, of each node or its heir.
  for (int node = 0; node < std::ssize(removed); ++node) {
    numbers.push_back(removed[node] ? numbers[model.nodes[node].parent] : static_cast<int>(survivors.joints.size()));
    if (removed[node]) continue;
    survivors.joints.push_back(node);
    survivors.inverse_binds.push_back(all.inverse_binds[node]);
  }

  for (Primitive* primitive : all_primitives(model)) {
    for (std::size_t v = 0; v < primitive->weights.size(); ++v) {
      Influences influences;
      for (int k = 0; k < 4; ++k)
        influences.add(numbers[model.skins[0].joints[primitive->joints[v][k]]], primitive->weights[v][k]);
      influences.normalize();
      primitive->joints[v] = influences.joints;
      primitive->weights[v] = influences.weights;
    }
  }
  if (!model.skins.empty()) model.skins = {survivors};
  drop_unweighted_joints(model);
  remove_and_rebind(model, removed);
}

}  // namespace gg::fit
