#include "greengames/model/pose.hpp"

#include <algorithm>
#include <cmath>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/slerp.hpp"

namespace gg {

vec4 sample(const Track& track, float seconds) {
  return sample(track, seconds, std::ranges::upper_bound(track.times, seconds) - track.times.begin());
}

vec4 sample(const Track& track, float seconds, std::size_t next) {
  const bool cubic = track.interpolation == Interpolation::cubic;
  const auto value = [&](std::size_t key) { return track.values[cubic ? 3 * key + 1 : key]; };
  if (next == 0) return value(0);
  const std::size_t key = next - 1;
  if (next == track.times.size() || track.interpolation == Interpolation::step || track.times[key] == seconds) {
    return value(key);
  }

  const bool rotation = track.property == Property::rotation;
  const float span = track.times[next] - track.times[key];
  const float t = (seconds - track.times[key]) / span;
  if (!cubic) return rotation ? Slerp(value(key), value(next)).at(t) : glm::mix(value(key), value(next), t);

  const vec4 leaving = track.values[3 * key + 2] * span, arriving = track.values[3 * next] * span;
  const float u = 1 - t;
  const vec4 point =
      u * u * ((1 + 2 * t) * value(key) + t * leaving) + t * t * ((1 + 2 * u) * value(next) - u * arriving);
  if (!rotation) return point;
  return std::isnormal(glm::dot(point, point)) ? glm::normalize(point) : value(key);
}

vec4 get_property(const Transform& transform, Property property) {
  if (property == Property::rotation) return to_key(transform.rotation);
  return {property == Property::translation ? transform.translation : transform.scale, 0};
}

void set_property(Transform& transform, Property property, vec4 value) {
  if (property == Property::rotation) {
    transform.rotation = to_quat(value);
  } else {
    (property == Property::translation ? transform.translation : transform.scale) = vec3(value);
  }
}

std::vector<Transform> local_pose(const Model& model, const Clip* clip, float seconds) {
  std::vector<Transform> pose;
  pose.reserve(model.nodes.size());
  for (const Node& node : model.nodes) pose.push_back(node.local);
  if (clip != nullptr) {
    for (const Track& track : clip->tracks) set_property(pose[track.node], track.property, sample(track, seconds));
  }
  return pose;
}

std::vector<mat4> world_pose(const Model& model, const Clip* clip, float seconds) {
  const std::vector<Transform> local = local_pose(model, clip, seconds);
  std::vector<mat4> world(local.size());
  for (std::size_t i = 0; i < local.size(); ++i) {
    const int parent = model.nodes[i].parent;
    world[i] = parent == none ? to_matrix(local[i]) : world[parent] * to_matrix(local[i]);
  }
  return world;
}

std::vector<vec3> posed_positions(const Model& model, int node, const Primitive& primitive,
                                  std::span<const mat4> world) {
  return skinned_positions(primitive, palette_of(model, node, world));
}

std::vector<vec3> posed_positions(const Model& model, std::span<const mat4> world) {
  std::vector<vec3> all;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    all.append_range(posed_positions(model, node, primitive, world));
  });
  return all;
}

Box rest_box(const Model& model) {
  const std::vector<mat4> world = world_pose(model);
  Box box;
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    for (const vec3 position : posed_positions(model, node, primitive, world)) box.add(position);
  });
  return box;
}

std::size_t count_triangles(const Model& model) {
  std::size_t triangles = 0;
  for_each_drawn(model, [&](int, const Primitive& primitive) { triangles += primitive.indices.size() / 3; });
  return triangles;
}

int find_node(const Model& model, std::string_view name) {
  const auto found = std::ranges::find(model.nodes, name, &Node::name);
  return found == model.nodes.end() ? none : static_cast<int>(found - model.nodes.begin());
}

const Clip* find_clip(const Model& model, std::string_view name) {
  const auto found = std::ranges::find(model.clips, name, &Clip::name);
  return found == model.clips.end() ? nullptr : &*found;
}

}  // namespace gg
