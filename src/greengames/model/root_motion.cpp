#include "greengames/model/root_motion.hpp"

#include <glm/matrix.hpp>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg {
namespace {

/// Of the model's diagonal. Less is an exporter's rounding.
constexpr float least_travel = 1e-4F;

/// By node, whether more than half of the drawn vertices follow it, directly or through the nodes below it.
std::vector<bool> find_body(const Model& model) {
  std::vector<std::uint64_t> carried(model.nodes.size());
  std::uint64_t total = 0;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const int skin = model.nodes[node].skin;
    total += primitive.positions.size();
    if (skin == none) carried[node] += primitive.positions.size();
    for (const glm::u16vec4 joints : primitive.joints) ++carried[model.skins[skin].joints[joints.x]];
  });
  std::vector<bool> body(carried.size());
  for (std::size_t i = carried.size(); i-- > 0;) {
    if (model.nodes[i].parent != none) carried[model.nodes[i].parent] += carried[i];
    body[i] = 2 * carried[i] > total;
  }
  return body;
}

/// A node's translation track, and how far it alone takes the node across the ground.
struct Mover {
  int track = none;
  mat3 to_world{1};
  vec3 travel{0};
};

/// By node, each seen through its ancestors as they stand at `seconds`. Travel of `least` or less counts as none.
std::vector<Mover> find_movers(const Model& model, const Clip& clip, float seconds, float least) {
  const std::vector<mat4> world = world_pose(model, &clip, seconds);
  std::vector<Mover> movers(model.nodes.size());
  for (int index = 0; index < std::ssize(clip.tracks); ++index) {
    const Track& track = clip.tracks[index];
    if (track.property != Property::translation) continue;
    const int parent = model.nodes[track.node].parent;
    const mat3 to_world = parent == none ? mat3(1) : mat3(world[parent]);
    const vec3 travel = to_world * vec3(sample(track, clip.seconds) - sample(track, 0)) * vec3(1, 0, 1);
    if (glm::length(travel) > least && glm::determinant(to_world) != 0) movers[track.node] = {index, to_world, travel};
  }
  return movers;
}

vec3 body_travel(const std::vector<Mover>& movers, const std::vector<bool>& body) {
  vec3 whole(0);
  for (std::size_t node = 0; node < body.size(); ++node) {
    if (body[node]) whole += movers[node].travel;
  }
  return whole;
}

void subtract(Track& track, vec3 travel) {
  const vec4 velocity(travel / (track.times.back() - track.times.front()), 0);
  const bool cubic = track.interpolation == Interpolation::cubic;
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    const bool tangent = cubic && i % 3 != 1;
    track.values[i] -= tangent ? velocity : velocity * (track.times[cubic ? i / 3 : i] - track.times.front());
  }
}

}  // namespace

vec3 horizontal_travel(const Model& model, const Clip& clip) {
  return body_travel(find_movers(model, clip, 0, 0), find_body(model));
}

// Each node of the body loses its own travel. Rigs also hang feet and props beside the body, with tracks that keep up
// with it: such a node loses what its ancestors have not already lost, if its track covers over half of that.
std::vector<float> remove_horizontal_travel(Model& model) {
  const std::vector<bool> body = find_body(model);
  const float least = rest_box(model).diagonal() * least_travel;
  std::vector<float> metres;
  for (Clip& clip : model.clips) {
    const std::vector<Mover> movers = find_movers(model, clip, clip.seconds, least);
    const vec3 whole = body_travel(movers, body);
    metres.push_back(glm::length(whole));
    if (whole == vec3(0)) continue;
    std::vector<vec3> lost(movers.size(), vec3(0));  // By each node and its ancestors together.
    for (std::size_t node = 0; node < movers.size(); ++node) {
      if (model.nodes[node].parent != none) lost[node] = lost[model.nodes[node].parent];
      const Mover& mover = movers[node];
      const vec3 rest = whole - lost[node];
      const bool keeps_up = glm::length(rest) > least && glm::dot(mover.travel, rest) > 0.5F * glm::dot(rest, rest);
      if (mover.track == none || !(body[node] || keeps_up)) continue;
      const vec3 removed = body[node] ? mover.travel : rest;
      subtract(clip.tracks[mover.track], glm::inverse(mover.to_world) * removed);
      lost[node] += removed;
    }
  }
  return metres;
}

}  // namespace gg
