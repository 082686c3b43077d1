#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

/// Exact skinning, for tools. A primitive without joints follows entry 0 of its palette.
namespace gg {

/// Calls `visit(joint, weight)` for each entry of the palette that moves a vertex, strongest first.
template <class Visit>
void for_each_influence(const Primitive& primitive, std::size_t vertex, const Visit& visit) {
  if (primitive.joints.empty()) return visit(std::uint16_t{0}, 1.F);
  for (int k = 0; k < 4 && primitive.weights[vertex][k] > 0; ++k) {
    visit(primitive.joints[vertex][k], primitive.weights[vertex][k]);
  }
}

/// The entries of the palette that move any vertex, in rising order.
[[nodiscard]] std::vector<std::uint16_t> weighted_joints(const Primitive& primitive);

/// A matrix for each joint, given every node's world matrix.
[[nodiscard]] std::vector<mat4> palette_of(const Skin& skin, std::span<const mat4> world);

/// What moves the vertices of `node`'s mesh: the palette of its skin, or else its own world matrix.
[[nodiscard]] std::vector<mat4> palette_of(const Model& model, int node, std::span<const mat4> world);

/// The matrix that places one vertex.
[[nodiscard]] mat4 blended_matrix(const Primitive& primitive, std::size_t vertex, std::span<const mat4> palette);

[[nodiscard]] std::vector<vec3> skinned_positions(const Primitive& primitive, std::span<const mat4> palette);

/// For each node, the box, in its own space, of the vertices that it moves directly: those of its rigid mesh, and those
/// weighted to it. A drawn vertex is a mean of points in these boxes, so it moves no farther than they do.
[[nodiscard]] std::vector<Box> carried_boxes(const Model& model);

}  // namespace gg
