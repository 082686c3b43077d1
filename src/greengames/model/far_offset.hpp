#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

namespace gg {

/// Centres a model that `FarOrigin` finds too far out, and adds what it took off to `Model::removed_offset`. The model
/// need not be settled, given an order of its nodes with `parents_first`. `translations` are those of its first nodes
/// before they were rounded to floats.
void bring_to_origin(Model& model, std::vector<int> parents_first, std::span<const glm::dvec3> translations = {});

}  // namespace gg
