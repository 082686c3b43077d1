#include "greengames/world/internal/physics/contacts.hpp"

#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <optional>

namespace gg::world {
namespace {

/// The plane, in the box's own space, of the only face of `box` that `other` can reach.
std::optional<JPH::Plane> sole_face(const JPH::Body& box, JPH::Mat44Arg box_transform, const JPH::Body& other,
                                    JPH::Mat44Arg other_transform) {
  if (box.GetShape()->GetSubType() != JPH::EShapeSubType::Box ||
      other.GetShape()->GetType() == JPH::EShapeType::Compound) {
    return std::nullopt;
  }
  constexpr float edge_margin = 0.1F;  // Past the box's rounded edges.
  const JPH::Vec3 half = static_cast<const JPH::BoxShape*>(box.GetShape())->GetHalfExtent();
  const JPH::Mat44 relative = box_transform.InversedRotationTranslation() * other_transform;
  const JPH::AABox bounds = other.GetShape()->GetLocalBounds().Transformed(relative);
  const JPH::Vec3 reach = JPH::Vec3::sMax(bounds.mMin.Abs(), bounds.mMax.Abs()) + JPH::Vec3::sReplicate(edge_margin);
  const int axis = (reach - half).GetHighestComponentIndex();
  const float centre = relative.GetTranslation()[axis];
  if (JPH::Vec3::sGreater(reach, half).GetTrues() % 8 != 1 << axis || std::abs(centre) <= half[axis])
    return std::nullopt;
  JPH::Vec3 normal = JPH::Vec3::sZero();
  normal.SetComponent(axis, centre > 0 ? 1 : -1);
  return JPH::Plane(normal, -half[axis]);
}

}  // namespace

void collide_bodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform, JPH::Mat44Arg b_transform,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter) {
  const auto collide = [&](const JPH::Shape* first, const JPH::Shape* second) {
    JPH::CollisionDispatch::sCollideShapeVsShape(first, second, JPH::Vec3::sOne(), JPH::Vec3::sOne(), a_transform,
                                                 b_transform, {}, {}, settings, collector, filter);
  };
  if (const auto face_of_b = sole_face(b, b_transform, a, a_transform)) {
    const JPH::PlaneShape plane(*face_of_b);
    collide(a.GetShape(), &plane);
  } else if (const auto face_of_a = sole_face(a, a_transform, b, b_transform)) {
    const JPH::PlaneShape plane(*face_of_a);
    collide(&plane, b.GetShape());
  } else {
    JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(a, b, a_transform, b_transform, settings, collector, filter);
  }
}

}  // namespace gg::world
