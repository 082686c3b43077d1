#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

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
  using HullRef = JPH::RefConst<JPH::ConvexHullShape>;

  [[nodiscard]] ShapeRef stretched_hulls(const Piece& piece, vec3 size);

  /// By shape, model, and whether they are for dynamic bodies. Points that make no hull are left out.
  std::map<std::tuple<game::Shape, std::string, bool>, std::vector<HullRef>> hulls_;
};

/// A piece's size, with no side too thin to collide.
[[nodiscard]] vec3 collider_size(const Piece& piece);

/// The avatar's capsule, standing on the origin.
[[nodiscard]] ShapeRef character_shape();

/// At least one block, as a single shape.
[[nodiscard]] ShapeRef terrain_shape(std::span<const game::Block> blocks);

}  // namespace gg::world
