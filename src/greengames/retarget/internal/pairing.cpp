// Two files with one skeleton rarely hold the same tree: exporters add and drop nodes, and change units and local axes.
// So a bone does not copy its counterpart's local transform. Bones are paired by name, and each is placed relative to
// its anchor, the nearest paired bone above it. Whatever the source does between the anchor's counterpart and the
// bone's counterpart, through any number of nodes, is the motion to reproduce.
//
// Two constant matrices carry that motion into the model. `before` leads from the bone's parent to the anchor's
// counterpart: it undoes the model's unpaired nodes, then the anchor's change of axes and unit. `after` leads from the
// counterpart to the bone's own axes and unit. Both come from comparing the rest poses.

#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>

#include "greengames/libm/libm.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

/// Skeletons whose bones agree this closely are the same one.
constexpr float length_tolerance = 0.01F;
/// Two units of length differ by about a power of ten, or more.
constexpr double least_unit_decades = 0.9;

bool is_uniform(vec3 scale) {
  const vec3 size = glm::abs(scale);
  return std::max({size.x, size.y, size.z}) <= 1.001F * std::min({size.x, size.y, size.z});
}

/// By node, whether its scale is uneven at rest or in a clip.
std::vector<bool> find_shearing(const Model& source) {
  std::vector<bool> shears(source.nodes.size());
  for (std::size_t node = 0; node < shears.size(); ++node) shears[node] = !is_uniform(source.nodes[node].local.scale);
  for (const Clip& clip : source.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property != Property::scale || track.interpolation == Interpolation::cubic) continue;
      if (!std::ranges::all_of(track.values, [](vec4 scale) { return is_uniform(scale); })) shears[track.node] = true;
    }
  }
  return shears;
}

/// A mesh that hangs from a skeleton, and merely has a namesake that the source never moves, stays where it is.
void unpair_still_props(const Model& model, const Model& source, std::vector<int>& matches) {
  if (model.skins.empty()) return;
  const std::vector<bool> holds_joints = Tree(model.nodes).with_ancestors(joint_nodes(model));
  const std::vector<bool> holds_motion = Tree(source.nodes).with_ancestors(animated_nodes(source));
  for (std::size_t node = 0; node < matches.size(); ++node) {
    const bool is_prop = model.nodes[node].mesh != none && !holds_joints[node];
    if (is_prop && matches[node] != none && !holds_motion[matches[node]]) matches[node] = none;
  }
}

/// A container such as "Armature" holds an exporter's change of axes, so two of one name need not be alike. It is
/// paired only where they stand the same way up; otherwise its motion passes to the bones below it.
void unpair_unlike_containers(const Model& model, std::span<const mat4> world, std::span<const mat4> source_world,
                              std::vector<int>& matches) {
  const std::vector<bool> in_skeleton = Tree(model.nodes).with_descendants(joint_nodes(model));
  const bool skinned = !model.skins.empty();
  for (std::size_t node = 0; node < matches.size(); ++node) {
    const int parent = model.nodes[node].parent;
    const bool may_hold_axes = skinned ? !in_skeleton[node] : parent == none && model.nodes[node].mesh == none;
    if (matches[node] == none || !may_hold_axes) continue;
    const quat own = to_transform(world[node]).rotation, other = to_transform(source_world[matches[node]]).rotation;
    if (std::abs(glm::dot(own, other)) < 0.9999F) matches[node] = none;
  }
}

/// By node, the nearest ancestor that has a counterpart.
std::vector<int> find_anchors(const Model& model, const std::vector<int>& matches) {
  std::vector<bool> paired(matches.size());
  for (std::size_t node = 0; node < matches.size(); ++node) paired[node] = matches[node] != none;
  return Tree(model.nodes).nearest_above(paired);
}

/// Compares the lengths of the bones at rest, which a pose leaves mostly alone. The median of their ratios is the ratio
/// of sizes, and the proportions are the same if three quarters of them agree with it.
void compare_sizes(std::span<const mat4> world, std::span<const mat4> source_world, const std::vector<int>& anchors,
                   Pairing& pairing) {
  const std::vector<int>& matches = pairing.counterparts;
  std::vector<vec2> lengths;
  vec2 longest(0);
  for (std::size_t node = 0; node < matches.size(); ++node) {
    if (matches[node] == none || anchors[node] == none) continue;
    lengths.emplace_back(glm::distance(world[node][3], world[anchors[node]][3]),
                         glm::distance(source_world[matches[node]][3], source_world[matches[anchors[node]]][3]));
    longest = glm::max(longest, lengths.back());
  }
  std::vector<float> ratios;
  for (const vec2 length : lengths) {
    if (length.x > 1e-3F * longest.x && length.y > 1e-3F * longest.y) ratios.push_back(length.x / length.y);
  }
  if (ratios.empty()) return;
  std::ranges::sort(ratios);
  const float median = ratios[ratios.size() / 2];
  const auto agreeing =
      std::ranges::count_if(ratios, [&](float ratio) { return std::abs(ratio / median - 1) < length_tolerance; });
  pairing.same_proportions = 4 * agreeing >= 3 * std::ssize(ratios);
  pairing.size_ratio = pairing.same_proportions && std::abs(median - 1) < 1e-3F ? 1 : median;
}

/// The uniform scale of a matrix, or 1 where it is flat.
float scale_of(const mat4& matrix) {
  const auto scale = static_cast<float>(libm::cbrt(std::abs(glm::determinant(glm::dmat3(mat3(matrix))))));
  return scale > 1e-12F && std::isfinite(scale) ? scale : 1;
}

/// Climbs from both nodes of the source to their common ancestor, noting the nodes on each side.
void find_path(const Model& source, int from, int to, Follower& follower) {
  while (from != to) {  // A parent's index is lower than its children's, and `none` is lowest.
    int& deeper = from > to ? from : to;
    (from > to ? follower.up : follower.down).push_back(deeper);
    deeper = source.nodes[deeper].parent;
  }
  std::ranges::reverse(follower.up);
  std::ranges::reverse(follower.down);
}

/// What undoes the model's unpaired nodes between a bone and its anchor, which stay at rest. Nothing undoes a flat one.
std::optional<mat4> undo_unpaired(const Model& model, int node, int anchor) {
  if (model.nodes[node].parent == anchor) return std::nullopt;
  mat4 between(1);
  for (int above = model.nodes[node].parent; above != anchor; above = model.nodes[above].parent) {
    between = to_matrix(model.nodes[above].local) * between;
  }
  if (glm::determinant(glm::dmat4(between)) == 0) return std::nullopt;
  return mat4(glm::inverse(glm::dmat4(between)));
}

}  // namespace

// A node of uneven scale between two bones shears the lower one, which one transform cannot do.
void graft_shearing_helpers(Model& model, const Model& source) {
  const std::vector<bool> shears = find_shearing(source);
  const std::vector<int> matches = match_by_name(model, source);
  std::vector<int> order;
  for (int node = 0; node < std::ssize(matches); ++node) {
    const int parent = model.nodes[node].parent;
    const bool both_paired = matches[node] != none && parent != none && matches[parent] != none;
    const int helper = both_paired ? source.nodes[matches[node]].parent : none;
    const bool lies_between = helper != none && source.nodes[helper].parent == matches[parent];
    if (lies_between && shears[helper] && !std::ranges::contains(matches, helper)) {
      order.push_back(static_cast<int>(model.nodes.size()));
      model.nodes[node].parent = order.back();
      model.nodes.push_back({.name = source.nodes[helper].name, .parent = parent});
    }
    order.push_back(node);
  }
  if (order.size() > matches.size()) select_nodes(model, order);
}

std::vector<bool> find_sliding(const Model& source) {
  std::vector<bool> sliding(source.nodes.size());
  for (const Clip& clip : source.clips) {
    for (const Track& track : clip.tracks) {
      if (track.property != Property::translation) continue;
      const vec3 rest = source.nodes[track.node].local.translation;
      const auto is_away = [&](float time) {
        return glm::distance(vec3(sample(track, time)), rest) > length_tolerance * glm::length(rest);
      };
      if (std::ranges::any_of(track.times, is_away)) sliding[track.node] = true;
    }
  }
  return sliding;
}

Pairing pair_bones(const Model& model, const Model& source, std::vector<int> by_name, std::span<const NodePair> given) {
  const std::vector<mat4> world = world_pose(model), source_world = world_pose(source);
  Pairing pairing{.counterparts = std::move(by_name)};
  std::vector<int>& matches = pairing.counterparts;
  unpair_still_props(model, source, matches);
  unpair_unlike_containers(model, world, source_world, matches);
  force_pairs(matches, given);
  const std::vector<int> anchors = find_anchors(model, matches);
  compare_sizes(world, source_world, anchors, pairing);
  std::vector<RestPair> pairs(matches.size());
  for (std::size_t node = 0; node < matches.size(); ++node) {
    if (matches[node] != none)
      pairs[node] = {anchors[node], to_transform(world[node]), to_transform(source_world[matches[node]])};
  }
  const std::vector<quat> turns = find_axis_changes(pairs);

  // By node, how many of its counterpart's local units make one of its own. The world scales at rest tell, but they may
  // also be part of a pose. So a bone keeps its anchor's ratio unless its own differs as much as units do.
  std::vector<float> units(matches.size(), 1);
  for (int node = 0; node < std::ssize(matches); ++node) {
    if (matches[node] == none) continue;
    const int anchor = anchors[node];
    const float outer = anchor == none ? 1 / pairing.size_ratio : units[anchor];
    const float own = scale_of(world[node]) / scale_of(source_world[matches[node]]) / pairing.size_ratio;
    units[node] = anchor == none || std::abs(libm::log10(own / outer)) > least_unit_decades ? own : outer;

    const quat back = anchor == none ? no_turn : glm::conjugate(turns[anchor]);
    Follower follower{.node = node,
                      .before = to_matrix({.rotation = back, .scale = vec3(1 / outer)}),
                      .after = to_matrix({.rotation = turns[node], .scale = vec3(units[node])})};
    if (const std::optional<mat4> undo = undo_unpaired(model, node, anchor)) follower.before = *undo * follower.before;
    find_path(source, anchor == none ? none : matches[anchor], matches[node], follower);
    pairing.followers.push_back(std::move(follower));
  }
  return pairing;
}

}  // namespace gg::retarget
