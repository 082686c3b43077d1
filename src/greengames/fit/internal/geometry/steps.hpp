#pragma once

#include <span>

#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/fit/internal/step.hpp"

/// The steps that fit triangles and vertices. They leave the numbers of materials and images alone.
namespace gg::fit {

/// Brings the drawn triangles down to `most`, taking them wherever that changes shape, shading, texture and skinning
/// least. UV seams give way only where they would stall it or cost much more error. Meshes stop being shared.
void simplify_quickly(Model& model, std::size_t most, const Host& host);

/// Quickly takes the dense primitives down to about `wanted` triangles in all, for a simplifier to go on from. Each
/// mesh has one user.
void cluster_dense_parts(Model& model, std::size_t wanted, const Host& host);

/// Simplifies a model that is marked with attention, more slowly and far better. Primitives without normals get some.
void simplify_marked(Model& model, std::size_t most, const Host& host);

/// Whether each face has one normal.
[[nodiscard]] bool is_flat_shaded(const Primitive& primitive);

/// Removes the triangles that can go within `tolerance`, a fraction of the model's size. Shared meshes stay shared.
void simplify_to_error(Model& model, float tolerance, Job& job);

/// Rounds every vertex attribute to the smallest type whose error cannot be seen, then welds and orders the vertices.
/// Skinned positions are scaled into the 16-bit range, which the inverse binds undo; nodes never gain a scale.
/// `model` has the meshes and skins; `motion` is the same model with its clips, which decide the weights' precision.
/// `tolerance` is a fraction of the model's size.
/// `image_sides` has the longest side of each image. Where the job packs, flat-shaded primitives lose their normals.
void quantize(Model& model, const Model& motion, std::span<const int> image_sides, float tolerance, Job& job);

/// Rounds the weights of a skin's primitives so that each vertex's codes sum exactly to one: to 8 bits where that
/// moves no vertex farther than `allowed` in any of `poses`, else to 16. Returns the farthest movement, in metres.
[[nodiscard]] float quantize_weights(std::span<Primitive* const> primitives, const Skin& skin, const Poses& poses,
                                     float allowed);

// Rounding for meshopt compression.

/// To multiples of `grid`, a power of two, or of a larger one where they lie on it. Returns the farthest move.
float round_positions_for_packing(std::span<Primitive* const> shapes, float grid);

/// For each UV set, the coarsest grid that its maps allow, given the longest side of each image.
[[nodiscard]] std::vector<float> uv_grids_for_packing(const Primitive& primitive, const Model& model,
                                                      std::span<const int> image_sides);

void round_directions_for_packing(Primitive& primitive);

/// Without normals, glTF shades each face flat, and neighbouring faces can share their vertices.
void drop_flat_normals(Primitive& primitive);

void order_for_packing(Primitive& primitive);

}  // namespace gg::fit
