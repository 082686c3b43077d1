#include "greengames/fbx/internal/motion/visibility.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "greengames/model/edit.hpp"

namespace gg::fbx {
namespace {

bool is_seen_at(const Showing& showing, float seconds) {
  const auto flipped = std::ranges::upper_bound(showing.flips, seconds) - showing.flips.begin();
  return showing.at_start == (flipped % 2 == 0);
}

void record_state(Showing& showing, float seconds, bool seen) {
  if (seen == is_seen_at(showing, seconds)) return;
  if (seconds <= 0) {
    showing.at_start = seen;
  } else if (!showing.flips.empty() && showing.flips.back() == seconds) {
    showing.flips.pop_back();
  } else {
    showing.flips.push_back(seconds);
  }
}

Showing while_both(const Showing& a, const Showing& b) {
  Showing both{a.at_start && b.at_start};
  std::vector<float> times;
  std::ranges::merge(a.flips, b.flips, std::back_inserter(times));
  for (const float seconds : times) record_state(both, seconds, is_seen_at(a, seconds) && is_seen_at(b, seconds));
  return both;
}

/// A node that fades, as 3ds Max lets it, is seen from its first key above zero until its next key at zero.
Showing own_showing(const ObjectGraph& document, const SceneNode& node, const Take* take) {
  if (node.sight.switched_off) return {false};
  if (take == nullptr || take->dials_of(node.object).empty()) return {node.sight.visible};
  const Dial dial(document, *take, node.object, node.sight.visible ? 1 : 0);
  std::vector<double> moments;
  dial.add_breaks(document, take->span, moments);
  document.spend(moments.size());
  Showing showing{dial.at(take->span.start) > 0};
  for (const double moment : moments) {
    if (moment <= take->span.start || moment > take->span.end) continue;
    record_state(showing, static_cast<float>(moment - take->span.start), dial.at(moment) > 0);
  }
  return showing;
}

/// By node; at rest where `take` is null.
std::vector<Showing> showings_in(const ObjectGraph& document, const NodeTree& scene, const Take* take) {
  std::vector<Showing> seen, passed_on;
  for (const SceneNode& node : scene.nodes()) {
    const Showing inherited = node.parent != none && node.sight.inherits ? passed_on[node.parent] : Showing();
    const Showing own = while_both(inherited, own_showing(document, node, take));
    document.spend(1 + own.flips.size() + inherited.flips.size());
    seen.push_back(node.sight.shown ? own : Showing{false});
    passed_on.push_back(node.sight.passes_on ? own : inherited);
  }
  return seen;
}

Track scale_steps(int node, vec3 full_scale, const Showing& showing) {
  Track track{node, Property::scale, Interpolation::step, {0}};
  track.times.append_range(showing.flips);
  for (const float seconds : track.times)
    track.values.emplace_back(is_seen_at(showing, seconds) ? full_scale : vec3(0), 0);
  return track;
}

/// The nodes that have children, are joints, or are scaled by a clip.
std::vector<bool> find_scale_users(const Model& model) {
  std::vector<bool> used(model.nodes.size());
  for (const Node& node : model.nodes) {
    if (node.parent != none) used[node.parent] = true;
  }
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) used[joint] = true;
  }
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) used[track.node] = used[track.node] || track.property == Property::scale;
  }
  return used;
}

/// Only its joints can shrink a skinned mesh, so it gets joints of its own, each a child of the one that it replaces.
std::vector<int> give_own_joints(int node, Model& model) {
  std::set<std::uint16_t> weighted;
  const auto add = [&](const auto& influences) {
    for (std::size_t i = 0; i < 4 * influences.weights.size(); ++i) {
      const auto k = static_cast<int>(i % 4);
      if (influences.weights[i / 4][k] > 0) weighted.insert(influences.joints[i / 4][k]);
    }
  };
  for_each_shape(model.meshes[model.nodes[node].mesh], [&](const Primitive& primitive) {
    add(primitive);
    std::ranges::for_each(primitive.further_influences, add);
  });
  std::vector<int> own;
  for (const std::uint16_t entry : weighted) {
    int& joint = model.skins[model.nodes[node].skin].joints[entry];
    model.nodes.push_back({.name = model.nodes[node].name + "_visible_" + std::to_string(own.size()), .parent = joint});
    own.push_back(joint = static_cast<int>(model.nodes.size()) - 1);
  }
  return own;
}

}  // namespace

Visibility::Visibility(const ObjectGraph& document, const NodeTree& scene, std::span<const Take> takes)
    : changes_(scene.nodes().size()) {
  for (const Showing& showing : showings_in(document, scene, nullptr)) at_rest_.push_back(showing.at_start);
  ever_seen_ = at_rest_;
  for (int take = 0; take < std::ssize(takes); ++take) {
    const auto is_of_node = [&](const DialDrive& drive) { return document.kind(drive.target) == Kind::model; };
    if (std::ranges::none_of(takes[take].dials, is_of_node)) continue;
    std::vector<Showing> showings = showings_in(document, scene, &takes[take]);
    for (std::size_t node = 0; node < showings.size(); ++node) {
      if (showings[node] == Showing{at_rest_[node]}) continue;
      ever_seen_[node] = true;
      changes_[node].push_back({take, std::move(showings[node])});
    }
  }
}

std::vector<int> Visibility::add_keys(bool tracks, Model& model) const {
  std::vector<int> holders(changes_.size());
  std::iota(holders.begin(), holders.end(), 0);
  const std::vector<bool> scale_is_used = find_scale_users(model);
  for (int node = 0; node < std::ssize(changes_); ++node) {
    if (changes_[node].empty() || model.nodes[node].mesh == none) continue;
    const bool skinned = model.nodes[node].skin != none;
    if (!skinned && scale_is_used[node]) {
      holders[node] = static_cast<int>(model.nodes.size());
      const int mesh = std::exchange(model.nodes[node].mesh, none);
      model.nodes.push_back({.name = model.nodes[node].name + "_visible", .parent = node, .mesh = mesh});
    }
    for (const int scaled : skinned ? give_own_joints(node, model) : std::vector{holders[node]}) {
      vec3& scale = model.nodes[scaled].local.scale;
      for (const auto& [take, showing] : changes_[node]) {
        if (tracks) model.clips[take].tracks.push_back(scale_steps(scaled, scale, showing));
      }
      if (!at_rest_[node]) scale = vec3(0);
    }
  }
  return holders;
}

}  // namespace gg::fbx
