#pragma once

#include "greengames/view/render/scene.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Behind a player who has yet to turn.
inline constexpr Camera starting_camera{.yaw = 180, .pitch = 20, .distance = 7, .field_of_view = 55};

/// `wanted`, aimed at the player as drawn `fraction` of the way into the latest tick, and brought in front of any wall
/// or terrain that would hide them.
[[nodiscard]] Camera follow_player(Camera wanted, const world::World& world, float fraction);

/// The corners of all that a picture of the whole game should show. Ground that spreads under the rest is left out.
[[nodiscard]] std::vector<vec3> points_of_interest(const world::World& world);

/// Aims the scene's shadows at what its camera sees best.
void aim_shadows(RenderScene& scene);

}  // namespace gg::view
