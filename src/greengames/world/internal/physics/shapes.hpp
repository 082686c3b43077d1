#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <map>
#include <span>

#include "greengames/world/entities.hpp"

namespace gg::world {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// Makes pieces' colliders, each centred on its box. Hulls are built once, in a unit box, and stretched.
class Shapes {
 public:
  [[nodiscard]] ShapeRef of(const Piece& piece);

 private:
  [[nodiscard]] ShapeRef stretched_hull(const Piece& piece, vec3 size);

  std::map<std::pair<game::Shape, std::string>, ShapeRef> hulls_;  ///< Null where the points make no hull.
};

/// A piece's size, with no side too thin to collide.
[[nodiscard]] vec3 collider_size(const Piece& piece);

/// The avatar's capsule, standing on the origin.
[[nodiscard]] ShapeRef character_shape();

/// At least one block, as a single shape.
[[nodiscard]] ShapeRef terrain_shape(std::span<const game::Block> blocks);

}  // namespace gg::world
