#pragma once

#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"
#include "greengames/model/root_motion.hpp"

/// Where clips take a model. These allocate, so call them when a model is loaded.
namespace gg::anim {

/// For each clip of `model`, a box that holds every drawn vertex at every time, between keys too.
[[nodiscard]] std::vector<Box> clip_bounds(const Model& model, const Host& host = {});

using gg::horizontal_travel;

}  // namespace gg::anim
