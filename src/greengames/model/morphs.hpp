#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg {

/// Adds `morph`, times `weight`, to the primitive's own vertices. Normals and tangents are left to be normalised.
void add_morph(Primitive& primitive, const Morph& morph, float weight);

/// Makes the given morph targets of a mesh part of its shape, at their rest weights, and removes them with their keys.
/// `baked` has a flag for each of the mesh's targets.
void bake_morph_targets(Model& model, int mesh, const std::vector<bool>& baked);

/// The same for every target of every mesh.
void bake_morph_targets(Model& model);

/// One target's weights in a track, as the x of a translation's keys, so that whatever works on a `Track` serves them.
[[nodiscard]] Track column_of(const MorphTrack& track, std::size_t target);

/// How many targets a track has weights for.
[[nodiscard]] std::size_t count_columns(const MorphTrack& track);

/// The track of a node with those columns, of which there is at least one. Where they differ in their times or
/// interpolation, it is linear, with a key wherever any has one.
[[nodiscard]] MorphTrack join_columns(int node, std::span<const Track> columns);

}  // namespace gg
