#include "greengames/import/in_place.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

/// Of the model's diagonal. Less is an exporter's rounding.
constexpr float least_travel = 1e-4F;

/// The share of the drawn vertices that follow each node, directly or through the nodes below it.
std::vector<double> shares_carried(const Model& model) {
  std::vector<double> shares(model.nodes.size());
  double total = 0;
  for (std::size_t i = 0; i < model.nodes.size(); ++i) {
    const Node& node = model.nodes[i];
    if (node.mesh == none) continue;
    for (const Primitive& primitive : model.meshes[node.mesh].primitives) {
      total += primitive.positions.size();
      if (node.skin == none) shares[i] += primitive.positions.size();
      for (const glm::u16vec4 joints : primitive.joints) ++shares[model.skins[node.skin].joints[joints.x]];
    }
  }
  for (std::size_t i = shares.size(); i-- > 0;) {
    if (model.nodes[i].parent != none) shares[model.nodes[i].parent] += shares[i];
    shares[i] /= total;
  }
  return shares;
}

/// A translation track, and how far it alone takes its node across the ground.
struct Mover {
  Track* track;
  mat3 to_world;
  vec3 travel;
};

/// Parents first.
std::vector<Mover> find_movers(const Model& model, Clip& clip, float least) {
  const std::vector<mat4> world = world_pose(model, &clip, clip.seconds);
  std::vector<Mover> movers;
  for (Track& track : clip.tracks) {
    if (track.property != Property::translation) continue;
    const int parent = model.nodes[track.node].parent;
    const mat3 to_world = parent == none ? mat3(1) : mat3(world[parent]);
    const vec3 travel = to_world * vec3(sample(track, clip.seconds) - sample(track, 0)) * vec3(1, 0, 1);
    if (glm::length(travel) > least && glm::determinant(to_world) != 0) movers.push_back({&track, to_world, travel});
  }
  std::ranges::sort(movers, {}, [](const Mover& mover) { return mover.track->node; });
  return movers;
}

void subtract(const Mover& mover, vec3 travel) {
  Track& track = *mover.track;
  const vec4 velocity(glm::inverse(mover.to_world) * travel / (track.times.back() - track.times.front()), 0);
  const bool cubic = track.interpolation == Interpolation::cubic;
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    const bool tangent = cubic && i % 3 != 1;
    track.values[i] -= tangent ? velocity : velocity * (track.times[cubic ? i / 3 : i] - track.times.front());
  }
}

}  // namespace

std::string remove_travel(Model& model) {
  const std::vector<double> shares = shares_carried(model);
  const float least = rest_box(model).diagonal() * least_travel;
  std::vector<std::string> changed;
  for (Clip& clip : model.clips) {
    // The body is what carries most of the model. Rigs also hang feet and props beside it, which travel with it.
    const std::vector<Mover> movers = find_movers(model, clip, least);
    vec3 whole(0);
    std::vector<vec3> removed(model.nodes.size());
    for (const Mover& mover : movers) {
      if (shares[mover.track->node] > 0.5) whole += removed[mover.track->node] = mover.travel;
    }
    if (whole == vec3(0)) continue;
    auto mover = movers.begin();
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
      const vec3 inherited = model.nodes[node].parent == none ? vec3(0) : removed[model.nodes[node].parent];
      if (mover != movers.end() && mover->track->node == node) {
        const vec3 rest = whole - inherited;
        const bool follows = glm::length(rest) > least && glm::dot(mover->travel, rest) > 0.5F * glm::dot(rest, rest);
        if (shares[node] <= 0.5 && follows) removed[node] = rest;
        if (removed[node] != vec3(0)) subtract(*mover, removed[node]);
        ++mover;
      }
      removed[node] += inherited;
    }
    changed.push_back(fmt::format("{} ({:.3g} m)", clip.name, glm::length(whole)));
  }
  return changed.empty() ? std::string() : "removed the travel of " + listed(changed);
}

}  // namespace gg::import
