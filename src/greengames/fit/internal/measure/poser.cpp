#include "greengames/fit/internal/measure/poser.hpp"

#include <algorithm>

#include "greengames/model/float4.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// `parent * to_matrix(local)`, for a rotation of any length.
mat4 child_matrix(const mat4& parent, const Transform& local) {
  const Float4 across = to_float4(parent[0]), up = to_float4(parent[1]), ahead = to_float4(parent[2]);
  const auto turned = [&](float x, float y, float z) { return across * x + up * y + ahead * z; };
  const quat q = local.rotation;
  const vec3 twice = vec3(q.x, q.y, q.z) * (2 / glm::dot(q, q));
  const vec3 x = twice * q.x, y = twice * q.y, z = twice * q.z, w = twice * q.w, move = local.translation;
  return {to_vec4(turned(1 - y.y - z.z, x.y + w.z, x.z - w.y) * local.scale.x),
          to_vec4(turned(x.y - w.z, 1 - x.x - z.z, y.z + w.x) * local.scale.y),
          to_vec4(turned(x.z + w.y, y.z - w.x, 1 - x.x - y.y) * local.scale.z),
          to_vec4(turned(move.x, move.y, move.z) + to_float4(parent[3]))};
}

}  // namespace

Poser::Poser(std::span<const Node> nodes, std::span<const Track> tracks, std::vector<bool> wanted)
    : nodes_(nodes),
      tracks_(tracks),
      wanted_(std::move(wanted)),
      next_keys_(tracks.size()),
      locals_(nodes.size()),
      world_(nodes.size()) {
  wanted_.resize(nodes.size(), true);
  std::ranges::transform(nodes_, locals_.begin(), &Node::local);
}

std::span<const mat4> Poser::at(float seconds) {
  for (std::size_t i = 0; i < next_keys_.size(); ++i) {
    const Track& track = tracks_[i];
    std::size_t& next = next_keys_[i];
    if (next == track.times.size()) continue;  // It already holds its last value.
    while (next < track.times.size() && track.times[next] <= seconds) ++next;
    set_property(locals_[track.node], track.property, sample(track, seconds, next));
  }
  const mat4 identity(1);
  for (std::size_t node = 0; node < nodes_.size(); ++node) {
    if (!wanted_[node]) continue;
    const int parent = nodes_[node].parent;
    world_[node] = child_matrix(parent == none ? identity : world_[parent], locals_[node]);
  }
  return world_;
}

Poses spread_poses(const Model& model, std::size_t count) {
  Poses poses;
  poses.emplace_back(std::from_range, Poser(model.nodes, {}).at(0));
  for (const Clip& clip : model.clips) {
    Poser poser(model.nodes, clip.tracks);
    const std::size_t share = clip.seconds > 0 ? std::max<std::size_t>(2, count / model.clips.size()) : 1;
    // Not at simple fractions of the clip, where a cycle may always pass through one pose.
    for (std::size_t i = 0; i < share; ++i)
      poses.emplace_back(std::from_range, poser.at(clip.seconds * (i + 0.618F) / share));
  }
  return poses;
}

std::vector<mat4> fullest_pose(const Model& model) {
  constexpr float hidden_share = 0.05F;
  const auto least_of = [](vec3 scale) { return std::min({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}); };
  std::vector<Node> nodes(model.nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i)
    nodes[i] = {.parent = model.nodes[i].parent, .local = model.nodes[i].local};
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      for (std::size_t key = 0; track.property == Property::scale && key < track.times.size(); ++key) {
        const vec3 scale = sample(track, track.times[key], key + 1);
        const bool was_hidden = least_of(model.nodes[track.node].local.scale) < hidden_share * least_of(scale);
        if (was_hidden && least_of(scale) > least_of(nodes[track.node].local.scale))
          nodes[track.node].local.scale = scale;
      }
    }
  }
  return {std::from_range, Poser(nodes, {}).at(0)};
}

float squared_gap(const mat4& a, const mat4& b, const Box& box) {
  // Four corners at a time, for each of the two faces across Z.
  const Float4 xs{box.min.x, box.max.x, box.min.x, box.max.x}, ys{box.min.y, box.min.y, box.max.y, box.max.y};
  const mat4 gap = a - b;
  Float4 near{}, far{};
  for (int axis = 0; axis < 3; ++axis) {
    const Float4 shared = gap[0][axis] * xs + gap[1][axis] * ys + gap[3][axis];
    const Float4 at_near = shared + gap[2][axis] * box.min.z, at_far = shared + gap[2][axis] * box.max.z;
    near += at_near * at_near;
    far += at_far * at_far;
  }
  const Float4 worst = near > far ? near : far;
  return std::max(std::max(worst[0], worst[1]), std::max(worst[2], worst[3]));
}

}  // namespace gg::fit
