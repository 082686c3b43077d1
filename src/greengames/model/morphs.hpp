#pragma once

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

}  // namespace gg
