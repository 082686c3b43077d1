#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <mutex>
#include <optional>
#include <vector>

namespace gg::world {

/// Lets a body slide from one tile to the next.
///
/// A resting body is sunk a little, so it would strike the edge of the next tile. Each therefore remembers the planes
/// that it touched on the last step. Where it then meets another piece that has a face in one of those planes, it meets
/// that face, wherever they touch.
class Seams {
 public:
  /// A contact of a dynamic body and one that is not, from any thread.
  void note(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold);
  /// A body that is awake and touched nothing rests on nothing.
  void end_step(const JPH::PhysicsSystem& system);

  /// Whether `hit` is of a dynamic body on the edge of a face that continues a plane.
  [[nodiscard]] bool is_on_seam(const JPH::Body& body, const JPH::Body& tile,
                                const JPH::CollideShapeResult& hit) const {
    return face_met(body, tile, hit).has_value();
  }
  /// As `collide_bodies`.
  void collide(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform, JPH::Mat44Arg b_transform,
               JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
               const JPH::ShapeFilter& filter) const;

 private:
  struct Rest {
    JPH::BodyID body;
    JPH::BodyID tile;
    vec3 normal;  ///< Out of the tile.
    float offset;
  };
  /// In the tile's own space.
  struct Face {
    JPH::Vec3 normal;
    JPH::Shape::SupportingFace corners;
  };
  class Smoother;

  [[nodiscard]] std::optional<Face> face_met(const JPH::Body& body, const JPH::Body& tile,
                                             const JPH::CollideShapeResult& hit) const;

  std::vector<std::vector<Rest>> rests_;  ///< By a body's index. They last while it sleeps.
  std::mutex mutex_;
  std::vector<Rest> noted_;
};

}  // namespace gg::world
