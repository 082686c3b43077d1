#pragma once

#include <vector>

#include "greengames/model/model.hpp"

/// A clip's travel is how far its translation tracks carry the body across the ground, from its start to its end. The
/// body is every node that carries more than half of the vertices. Turning, leaning and moving limbs are not travel.
namespace gg {

/// In model space, with Y zero. To play the clip on the spot, draw the model moved by `-travel * time / seconds`.
[[nodiscard]] vec3 horizontal_travel(const Model& model, const Clip& clip);

/// Takes each clip's travel out at a steady rate, so that it ends above where it starts and keeps its sway and its
/// rise. Returns the metres removed from each clip, which are zero where it was left alone.
std::vector<float> remove_horizontal_travel(Model& model);

}  // namespace gg
