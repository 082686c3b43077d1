#pragma once

#include <string>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"

namespace gg {

/// Without normals glTF shades flat, but a primitive of more triangles than this is taken for a sampled smooth surface.
inline constexpr std::size_t dense_triangles = 20'000;

/// Turns a reader's rough model into one that keeps every promise of model.hpp.
///
/// It mends what has one right answer: node order (so indices may change), missing or unusable normals (see
/// `make_normals`), weights (sorted, merged and normalised; an unweighted vertex follows the first joint that it
/// lists), missing UV sets, unnormalised rotations, keys that repeat or run backwards in time, repeated tracks,
/// `Clip::seconds` short of the last key, factors out of range, empty primitives and meshes, and a mesh or skin without
/// its counterpart. It throws GB810, naming `file`, for dangling references, cycles and numbers that are not finite,
/// and GB811 for a model past the source limits. Mending that a user may care about is noted in `log`.
void settle(Model& model, const std::string& file, Diagnostics& log, const Host& host = {});

}  // namespace gg
