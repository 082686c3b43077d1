#pragma once

#include <vector>

#include "greengames/game/collision.hpp"

namespace gg::workshop {

using Edge = std::pair<vec3, vec3>;

/// A wire outline of how a model with that box collides at its natural size.
[[nodiscard]] std::vector<Edge> collider_edges(const game::Collision& collision, const Box& box);

}  // namespace gg::workshop
