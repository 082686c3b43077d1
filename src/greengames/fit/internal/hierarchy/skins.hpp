#pragma once

#include "greengames/fit/internal/step.hpp"

/// Steps on skins. Each needs every skinned mesh to have one user.
namespace gg::fit {

/// Joins skins wherever their binds agree and the result has at most `most_joints`. Nothing changes on screen.
void merge_skins(Model& model, std::size_t most_joints);

/// Takes the joints that move no vertex out of the skins. Their nodes stay.
void drop_unweighted_joints(Model& model);

/// Renumbers a primitive's joints.
void renumber_joints(Primitive& primitive, const std::vector<int>& numbers);

/// Splits the skins that have too many joints into several, sharing the triangles between them. Nothing changes on
/// screen. Returns false, with the model as it was, where that would take too many skins.
[[nodiscard]] bool split_skins(Model& model, std::size_t most_joints, std::size_t most_skins);

/// Each node's world matrix at rest, with zero scales taken as one so that it has an inverse.
[[nodiscard]] std::vector<mat4> invertible_rest_pose(const Model& model);

/// Puts every skinned mesh on one new skin that is bound in that pose. Where a mesh was bound in another pose, its
/// vertices of several weights then bend a little differently. Vertices keep their order.
void bind_to_one_skin(Model& model);

/// Gives each rigid mesh a skin of its own node, so that parts which move apart can share a primitive.
void skin_rigid_parts(Model& model);

}  // namespace gg::fit
