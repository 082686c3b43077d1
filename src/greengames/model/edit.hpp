#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

/// Structural edits that keep a model's references consistent.
namespace gg {

/// Calls `visit` with each attribute vector that the primitive has.
template <class AnyPrimitive, class Visit>
void for_each_attribute(AnyPrimitive& primitive, const Visit& visit) {
  const auto if_present = [&](auto& attribute) {
    if (!attribute.empty()) visit(attribute);
  };
  if_present(primitive.positions);
  if_present(primitive.normals);
  for (auto& set : primitive.uvs) if_present(set);
  if_present(primitive.colors);
  if_present(primitive.joints);
  if_present(primitive.weights);
}

/// Every primitive of every mesh.
[[nodiscard]] std::vector<Primitive*> all_primitives(Model& model);

/// Makes vertex i a copy of the old vertex `sources[i]`. The caller updates the indices.
void gather_vertices(Primitive& primitive, std::span<const std::uint32_t> sources);

/// Keeps the vertices that triangles use, in order of first use.
void drop_unused_vertices(Primitive& primitive);

/// Reverses each triangle's winding.
void flip_triangles(Primitive& primitive);

/// Moves positions and normals. Where `matrix` mirrors, triangles are flipped so that they stay right side out.
void transform_primitive(Primitive& primitive, const mat4& matrix);

/// Adds `more`'s triangles. An attribute that only one side has is filled with white or zero on the other.
/// Both are skinned to the same skin, or neither is.
void append_primitive(Primitive& primitive, const Primitive& more);

/// Makes node i the old node `order[i]`. Nodes left out go, with their tracks; none may be a joint or a kept node's
/// parent.
void select_nodes(Model& model, std::span<const int> order);

/// Removes primitives without triangles, then the meshes and skins that are empty or that no node uses.
void drop_empty_meshes(Model& model);

/// The same, then removes the materials and images that nothing uses.
void drop_unused(Model& model);

}  // namespace gg
