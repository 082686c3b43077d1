#pragma once

#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// Drops what cannot show: maps that a material ignores, UV sets that no map uses and all-white vertex colours.
/// Then stores equal images, materials and meshes once.
void deduplicate(Model& model, Job& job);

/// Stores equal materials once; names do not count.
void deduplicate_materials(Model& model);

/// Joins the primitives of each mesh that have one material.
void merge_primitives(Model& model);

/// Leaves each primitive the UV sets that its material uses, numbered from 0.
void drop_unused_uvs(Model& model);

}  // namespace gg::fit
