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
  if_present(primitive.tangents);
  for (auto& morph : primitive.morphs)
    if_present(morph.positions), if_present(morph.normals), if_present(morph.tangents);
  for (auto& further : primitive.further_influences) if_present(further.joints), if_present(further.weights);
  for (auto& named : primitive.named_attributes) if_present(named.values);
}

/// Calls `visit` with each of a mesh's triangles, lines and points.
template <class AnyMesh, class Visit>
void for_each_shape(AnyMesh& mesh, const Visit& visit) {
  for (auto* list : {&mesh.primitives, &mesh.lines, &mesh.points}) {
    for (auto& primitive : *list) visit(primitive);
  }
}

/// Calls `visit` with each of a material's textures, those of its extensions last. A texture may have no image.
template <class AnyMaterial, class Visit>
void for_each_texture(AnyMaterial& material, const Visit& visit) {
  for (auto& texture : material.textures) visit(texture);
  for (auto& extension : material.extensions) {
    for (auto& map : extension.maps) visit(map.texture);
  }
}

/// Calls `visit` with the index of each material that a primitive may be drawn with, which may be `none`.
template <class AnyPrimitive, class Visit>
void for_each_material(AnyPrimitive& primitive, const Visit& visit) {
  visit(primitive.material);
  for (auto& material : primitive.variant_materials) visit(material);
}

/// The triangles of every mesh.
[[nodiscard]] std::vector<Primitive*> all_primitives(Model& model);

/// Makes vertex i a copy of the old vertex `sources[i]`. The caller updates the indices.
void gather_vertices(Primitive& primitive, std::span<const std::uint32_t> sources);

/// Keeps the vertices that triangles use, in order of first use.
void drop_unused_vertices(Primitive& primitive);

/// Reverses each triangle's winding.
void flip_triangles(Primitive& primitive);

/// Moves positions, normals, tangents and morph targets, and leaves the indices alone.
void transform_vertices(Primitive& primitive, const mat4& matrix);

/// The same for triangles, which are flipped where `matrix` mirrors, so that they stay right side out.
void transform_primitive(Primitive& primitive, const mat4& matrix);

/// The same for all that a mesh holds.
void transform_mesh(Mesh& mesh, const mat4& matrix);

/// Whether `append_primitive` would lose nothing, and make up no tangent.
[[nodiscard]] bool can_append(const Primitive& primitive, const Primitive& more);

/// Adds `more`'s triangles. An attribute that only one side has is filled with white or zero on the other;
/// but tangents, and what is only for other engines, are dropped unless both sides have the same.
/// Both are skinned to the same skin, or neither is.
void append_primitive(Primitive& primitive, const Primitive& more);

/// Makes node i the old node `order[i]`. Nodes left out go, with their tracks; none may be a joint or a kept node's
/// parent.
void select_nodes(Model& model, std::span<const int> order);

/// Adds a first node, with no name or transform, as the parent of every node that had none.
void add_root(Model& model);

/// Removes primitives without indices, then the meshes and skins that are empty or that no node uses, and the morph
/// tracks of nodes that are left with no morph target.
void drop_empty_meshes(Model& model);

/// The same, then removes the materials, images, cameras and lights that nothing uses.
void drop_unused(Model& model);

}  // namespace gg
