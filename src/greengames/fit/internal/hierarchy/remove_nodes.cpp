// A survivor whose parents go takes on their motion: the product of that chain is sampled in each clip, and becomes its
// tracks. Idle nodes are removed as leaves, so that no chain arises: rig controls first, then the nameless, then the
// deepest, and cameras and lights last.

#include <algorithm>
#include <queue>

#include "greengames/fit/internal/cargo/cargo.hpp"
#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// A node's tracks in one clip.
using Tracks = std::vector<const Track*>;

/// The chain's product at a time; the chain runs from the survivor upwards.
Transform product(const Model& model, const std::vector<int>& chain, const std::vector<Tracks>& tracks, float seconds) {
  mat4 matrix(1);
  for (const int node : chain) {
    Transform local = model.nodes[node].local;
    for (const Track* track : tracks[node]) set_property(local, track->property, sample(*track, seconds));
    matrix = to_matrix(local) * matrix;
  }
  return to_transform(matrix);
}

/// Every key time in the chain, the instant before each step, and 60 a second, since the product moves along arcs.
std::vector<float> times_for(const Clip& clip, const std::vector<int>& chain, const std::vector<Tracks>& tracks) {
  constexpr float rate = 60;
  std::vector<float> times;
  for (const int node : chain) {
    for (const Track* track : tracks[node]) {
      times.append_range(track->times);
      if (track->interpolation != Interpolation::step) continue;
      for (const float time : track->times) times.push_back(std::max(std::nextafter(time, 0.F), 0.F));
    }
  }
  for (int frame = 0; !times.empty() && static_cast<float>(frame) < rate * clip.seconds; ++frame)
    times.push_back(static_cast<float>(frame) / rate);
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

void bake_chains(const Model& model, Clip& clip, const std::vector<std::vector<int>>& chains) {
  std::vector<Tracks> tracks(model.nodes.size());
  for (const Track& track : clip.tracks) tracks[track.node].push_back(&track);
  std::vector<Track> baked;
  for (const std::vector<int>& chain : chains) {
    const std::vector<float> times = times_for(clip, chain, tracks);
    if (times.empty()) continue;
    for (const Property property : all_properties) baked.push_back({chain[0], property, Interpolation::linear, times});
    for (const float seconds : times) {
      const Transform local = product(model, chain, tracks, seconds);
      for (Track& track : std::span(baked).last(all_properties.size()))
        track.values.push_back(get_property(local, track.property));
    }
  }
  for (const std::vector<int>& chain : chains) tracks[chain[0]].clear();
  std::erase_if(clip.tracks, [&](const Track& track) { return tracks[track.node].empty(); });
  std::ranges::move(baked, std::back_inserter(clip.tracks));
}

}  // namespace

void remove_nodes(Model& model, const std::vector<bool>& removed) {
  std::vector<int> order;
  std::vector<std::vector<int>> chains;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (removed[node]) continue;
    order.push_back(node);
    std::vector<int> chain{node};
    for (int above = model.nodes[node].parent; above != none && removed[above]; above = model.nodes[above].parent)
      chain.push_back(above);
    if (chain.size() > 1) chains.push_back(std::move(chain));
  }
  for (Clip& clip : model.clips) bake_chains(model, clip, chains);
  const std::vector<Tracks> at_rest(model.nodes.size());
  for (const std::vector<int>& chain : chains) {
    model.nodes[chain[0]].local = product(model, chain, at_rest, 0);
    model.nodes[chain[0]].parent = model.nodes[chain.back()].parent;
  }
  select_nodes(model, order);
}

std::vector<std::string> remove_idle_nodes(Model& model, const NameSet& keep, std::size_t count) {
  const std::vector<bool> control = control_nodes(model, keep);
  const std::vector<int> depths = Tree(model.nodes).depths();
  std::vector<int> holds(model.nodes.size());  // Reasons to stay.
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) ++holds[joint];
  }
  for (std::size_t index = 0; index < holds.size(); ++index) {
    const Node& node = model.nodes[index];
    if (node.mesh != none || keep.contains(node.name)) ++holds[index];
    if (node.parent != none) ++holds[node.parent];
  }

  std::priority_queue<std::tuple<bool, bool, bool, int, int>> leaves;
  const auto offer = [&](int node) {
    if (holds[node] == 0)
      leaves.emplace(!holds_cargo(model.nodes[node]), control[node], model.nodes[node].name.empty(), depths[node],
                     node);
  };
  for (int node = 0; node < std::ssize(holds); ++node) offer(node);
  std::vector<bool> removed(holds.size());
  std::vector<std::string> names;
  while (names.size() < count && !leaves.empty()) {
    const int node = std::get<4>(leaves.top()), parent = model.nodes[node].parent;
    leaves.pop();
    removed[node] = true;
    names.push_back(model.nodes[node].name);
    if (parent == none) continue;
    --holds[parent];
    offer(parent);
  }
  remove_nodes(model, removed);
  return names;
}

}  // namespace gg::fit
