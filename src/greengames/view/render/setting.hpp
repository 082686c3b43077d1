#pragma once

#include <span>

#include "greengames/view/render/scene.hpp"

/// What surrounds a model that is being looked at.
namespace gg::view {

/// A three-quarter view of the front.
inline constexpr Camera portrait_camera{.yaw = 30, .pitch = 18};

[[nodiscard]] Box box_around(std::span<const vec3> points);

/// Puts a floor under `box`, and aims the shadows at it.
void set_floor(RenderScene& scene, const Box& box, bool shadows);

void add_line(RenderScene& scene, vec3 from, vec3 to, vec3 color);

/// The edges of an octahedron, which show a place and, through `world`, its axes.
void add_marker(RenderScene& scene, const mat4& world, float radius, vec3 color);

}  // namespace gg::view
