#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

/// Exact evaluation of a `Model`, for tools. Playback belongs to the anim module.
namespace gg {

/// A track's value at a time, by glTF's rules.
[[nodiscard]] vec4 sample(const Track& track, float seconds);

/// The same, for a caller that knows `next`, the number of keys at or before that time.
[[nodiscard]] vec4 sample(const Track& track, float seconds, std::size_t next);

/// One property of a transform, in the form that keys have.
[[nodiscard]] vec4 get_property(const Transform& transform, Property property);
void set_property(Transform& transform, Property property, vec4 value);

/// Each node's local transform at rest, or at a time in a clip.
[[nodiscard]] std::vector<Transform> local_pose(const Model& model, const Clip* clip = nullptr, float seconds = 0);

/// Each node's world matrix at rest, or at a time in a clip.
[[nodiscard]] std::vector<mat4> world_pose(const Model& model, const Clip* clip = nullptr, float seconds = 0);

/// Where a primitive of `node`'s mesh is drawn, given every node's world matrix.
[[nodiscard]] std::vector<vec3> posed_positions(const Model& model, int node, const Primitive& primitive,
                                                std::span<const mat4> world);

/// Every drawn vertex, by node, then primitive.
[[nodiscard]] std::vector<vec3> posed_positions(const Model& model, std::span<const mat4> world);

/// The model's box: that of its rest pose as drawn. It uses only exactly rounded arithmetic, so it is the same on
/// every machine.
[[nodiscard]] Box rest_box(const Model& model);

/// As drawn: a mesh counts once for each node that uses it.
[[nodiscard]] std::size_t count_triangles(const Model& model);

/// The first node with that name, or `none`.
[[nodiscard]] int find_node(const Model& model, std::string_view name);

/// The first clip with that name, or null.
[[nodiscard]] const Clip* find_clip(const Model& model, std::string_view name);

}  // namespace gg
