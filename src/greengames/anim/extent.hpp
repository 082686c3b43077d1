#pragma once

#include <vector>

#include "greengames/core/host.hpp"
#include "greengames/model/model.hpp"

/// Where clips take a model. These allocate, so call them when a model is loaded.
namespace gg::anim {

/// For each clip of `model`, a box that holds every drawn vertex at every time, between keys too.
[[nodiscard]] std::vector<Box> clip_bounds(const Model& model, const Host& host = {});

/// How far a clip carries the body from its start to its end, in model space, with Y zero. To play it on the spot,
/// draw the model moved by `-travel * time / seconds`. Turning, leaning and moving limbs are not travel.
[[nodiscard]] vec3 horizontal_travel(const Model& model, const Clip& clip);

}  // namespace gg::anim
