#pragma once

#include <span>
#include <string>
#include <utility>

#include "greengames/core/diagnostic.hpp"
#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"

namespace gg::retarget {

/// The name of a bone in a file that lends clips, and of the model's bone that is to follow it. They may come in the
/// other order where only that one makes sense.
using NamePair = std::pair<std::string, std::string>;

/// Appends `source`'s clips to `model`. Both are settled, and stand as their readers left them: call it before turning
/// or resizing the model. Bones pair as `pairs` says, then by their part in a `Humanoid`, then by name. The same
/// skeleton gets the very motion, whatever its namespaces, units and upper nodes. Another keeps its own bone lengths
/// and facing, with its feet planted where the source's are. Morph targets pair by name.
///
/// `file` is where `source` came from. A lone clip is named after it, without folder or extension (not yet a valid id,
/// nor unique); several keep their names. Bones without a match are listed in warning GB826. Throws GB825 where the two
/// have nothing in common, GB827 where `source` has no clip, and GB828 where a bone is paired twice. Pairs that are not
/// of these two files are passed over.
void add_clips(Model& model, const Model& source, const std::string& file, Diagnostics& log, const Host& host = {},
               std::span<const NamePair> pairs = {});

/// Throws GB828, naming the model's `file`, for a pair that is of the model and none of `sources`.
void check_pairs(const Model& model, std::span<const Model* const> sources, std::span<const NamePair> pairs,
                 const std::string& file);

}  // namespace gg::retarget
