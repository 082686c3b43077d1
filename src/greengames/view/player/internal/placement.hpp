#pragma once

#include <optional>

#include "greengames/world/world.hpp"

/// Where things are drawn, `fraction` of the way from the tick before to the present one.
namespace gg::view {

/// For a piece's model, or for its shape in the unit cube. `camera_yaw` is in degrees.
[[nodiscard]] mat4 drawn_place(const world::Piece& piece, float fraction, float camera_yaw = 0);
/// For a character's model, or for the plain figure.
[[nodiscard]] mat4 drawn_place(const world::Character& character, float fraction);

/// A piece's centre or a character's feet.
struct Whereabouts {
  vec3 position{0};
  float top = 0;    ///< How far above that it reaches.
  float focus = 0;  ///< How far above that a camera aims.
};

/// Nothing where it no longer exists.
[[nodiscard]] std::optional<Whereabouts> whereabouts_of(const world::World& world, world::Handle handle,
                                                        float fraction);

}  // namespace gg::view
