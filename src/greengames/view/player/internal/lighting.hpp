#pragma once

#include "greengames/view/render/scene.hpp"
#include "greengames/world/world.hpp"

namespace gg::view {

/// Sets the scene's background, daylight and haze, and adds its lamps.
void light_scene(RenderScene& scene, const world::World& world, float fraction);

}  // namespace gg::view
