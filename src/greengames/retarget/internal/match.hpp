#pragma once

#include <string>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg::retarget {

/// What is left of a bone's name without its namespace, letter case and punctuation, which exporters rewrite:
/// "mixamorig:Left_Arm", "mixamorigLeftArm" and "Rig|leftarm" all give "leftarm".
[[nodiscard]] std::string bone_key(std::string_view name);

/// For each of `model`'s nodes, the node of `source` that has its name, or `none`. Equal names pair first, then names
/// that are equal without namespaces, then equal keys. Namesakes pair in order, bones before meshes.
[[nodiscard]] std::vector<int> match_by_name(const Model& model, const Model& source);

}  // namespace gg::retarget
