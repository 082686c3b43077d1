#pragma once

#include "greengames/model/model.hpp"

namespace gg::fit {

/// Gives a node's mesh a target that pushes the vertices near `where` along `added`.
void add_bulge(Model& model, int node, const std::string& name, vec3 where, vec3 added, float weight = 0);

/// A skinned tube with two morph targets and clips that play them, beside rigid parts of several materials, and with
/// one of each kind of cargo. The seed varies the counts.
[[nodiscard]] Model rich_model(std::uint32_t seed = 1);

/// The model without morphs, in the shape that they give it at a time in a clip.
[[nodiscard]] Model morphed(Model model, int clip, float seconds);

}  // namespace gg::fit
