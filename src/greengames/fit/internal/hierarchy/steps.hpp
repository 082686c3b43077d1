#pragma once

#include <span>

#include "greengames/fit/internal/step.hpp"

/// The steps that fit nodes, joints and skins.
namespace gg::fit {

enum class Instances { keep, bake };

/// Removes the nodes that never move, baking their transforms into what hangs from them, and merges the meshes that
/// move together: one for each moving node and one for each skin. Joints, animated nodes, attachment points (named
/// nodes with no mesh or child), nodes that hold cargo and nodes in `keep` survive. The model has no lines or points,
/// and its morphs are loose. Nothing changes on screen.
void collapse_nodes(Model& model, const NameSet& keep, Instances instances);

/// Whether nodes, skins and joints are within their limits, and there are no more meshes than may be primitives.
[[nodiscard]] bool has_few_enough_parts(const Model& model, const Job& job);

/// Brings nodes, skins and joints within their limits, by steps that lose nothing where those are enough, and joins
/// moving parts into skins where they make too many primitives. The nodes to keep survive, even if a limit is then
/// missed. The model's nodes have been collapsed.
void fit_skeleton(Model& model, Job& job);

/// Removes nodes that are not joints and draw nothing. A surviving descendant takes over their transforms and motion.
void remove_nodes(Model& model, const std::vector<bool>& removed);

/// Removes up to `count` nodes with nothing drawn or kept at or below them: rig controls first, then unnamed nodes,
/// then the deepest. Returns their names.
std::vector<std::string> remove_idle_nodes(Model& model, const NameSet& keep, std::size_t count);

/// Removes as many of those as there are nodes past the limit.
void remove_excess_idle_nodes(Model& model, Job& job);

/// Makes every skinned mesh rigid, in its rest pose. Each has one user.
void remove_skins(Model& model, Job& job);

/// Stops and collapses as few moving nodes as it takes to have few enough parts, or else all. The model has no skin.
void still_until_it_fits(Model& model, Job& job);

/// The nodes that can be folded into their parents, least visible first: by how far the vertices weighted to each
/// would stray over the clips. The model has one root above its only skin, which is bound at rest. Roots, nodes that
/// draw a mesh and nodes in `keep` are left out.
[[nodiscard]] std::vector<int> folding_order(const Model& model, const NameSet& keep);

/// Removes the nodes. Their weights go to their nearest surviving ancestors and their motion to their descendants.
/// Vertices keep their order.
void fold_joints(Model& model, std::span<const int> nodes);

// Steps on skins. Each needs every skinned mesh to have one user.

/// Joins skins wherever their binds agree and the result has at most `most_joints`. Nothing changes on screen.
void merge_skins(Model& model, std::size_t most_joints);

/// Takes the joints that move no vertex out of the skins. Their nodes stay.
void drop_unweighted_joints(Model& model);

/// Moves a vertex to another space without changing its triangles' winding, which the drawing node decides.
void transform_vertex(Primitive& primitive, std::size_t v, const mat4& matrix);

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
