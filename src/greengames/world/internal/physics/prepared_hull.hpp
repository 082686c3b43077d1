#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

namespace gg::world {

/// A hull stretched by `scale`, for a dynamic body. Jolt's own works out its corners again for every pair that it is
/// tested in, which is most of the time that a pile takes.
[[nodiscard]] JPH::RefConst<JPH::Shape> prepared_hull(const JPH::ConvexHullShape& hull, JPH::Vec3 scale);

}  // namespace gg::world
