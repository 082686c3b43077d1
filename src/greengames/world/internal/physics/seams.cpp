#include "greengames/world/internal/physics/seams.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

#include <algorithm>
#include <functional>
#include <span>
#include <tuple>

#include "greengames/world/internal/physics/contacts.hpp"

namespace gg::world {
namespace {

/// Faces this near to one plane are level.
constexpr float level_gap = 0.015F;
/// Normals whose dot product is this are the same.
constexpr float same_way = 0.99995F;
/// Of the radius of the ball within a body: how high its centre is over a plane that it rests on.
constexpr float least_height = 0.8F;
constexpr std::size_t most_rests = 8;

}  // namespace

void Seams::note(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold) {
  const bool on_a = b.IsDynamic();
  const JPH::Vec3 normal = on_a ? manifold.mWorldSpaceNormal : -manifold.mWorldSpaceNormal;
  const JPH::Vec3 point = on_a ? manifold.GetWorldSpaceContactPointOn1(0) : manifold.GetWorldSpaceContactPointOn2(0);
  const std::scoped_lock lock(mutex_);
  noted_.push_back({(on_a ? b : a).GetID(), (on_a ? a : b).GetID(), from_jolt(normal), normal.Dot(point)});
}

void Seams::end_step(const JPH::PhysicsSystem& system) {
  constexpr JPH::EBodyType rigid = JPH::EBodyType::RigidBody;
  for (const JPH::BodyID awake : std::span(system.GetActiveBodiesUnsafe(rigid), system.GetNumActiveBodies(rigid))) {
    if (awake.GetIndex() < rests_.size()) rests_[awake.GetIndex()].clear();
  }
  std::ranges::sort(noted_, {}, [](const Rest& rest) {
    return std::tuple(rest.body.GetIndex(), -rest.normal.y, rest.tile.GetIndex(), rest.normal.x, rest.normal.z,
                      rest.offset);
  });
  for (std::size_t i = 0; i < noted_.size(); ++i) {
    const std::size_t index = noted_[i].body.GetIndex();
    if (index >= rests_.size()) rests_.resize(index + 1);
    if (i == 0 || noted_[i - 1].body != noted_[i].body) rests_[index].clear();
    if (rests_[index].size() < most_rests) rests_[index].push_back(noted_[i]);
  }
  noted_.clear();
}

std::optional<Seams::Face> Seams::face_met(const JPH::Body& body, const JPH::Body& tile,
                                           const JPH::CollideShapeResult& hit) const {
  if (body.GetID().GetIndex() >= rests_.size()) return std::nullopt;
  const JPH::Vec3 met = -hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
  const JPH::Mat44 transform = tile.GetCenterOfMassTransform();
  for (const Rest& rest : rests_[body.GetID().GetIndex()]) {
    const JPH::Vec3 normal = to_jolt(rest.normal);
    if (rest.body != body.GetID() || rest.tile == tile.GetID() || met.Dot(normal) > same_way) continue;
    // A body that has since left the plane, and gone down past it, meets the tile's side.
    const float centre_height = normal.Dot(body.GetCenterOfMassPosition()) - rest.offset;
    if (centre_height < body.GetShape()->GetInnerRadius() * least_height) continue;

    Face face{transform.Multiply3x3Transposed(normal)};
    tile.GetShape()->GetSupportingFace(hit.mSubShapeID2, -face.normal, JPH::Vec3::sOne(), JPH::Mat44::sIdentity(),
                                       face.corners);
    const auto is_level = [&](JPH::Vec3 corner) {
      return std::abs(normal.Dot(transform * corner) - rest.offset) <= level_gap;
    };
    if (face.corners.size() >= 3 && std::ranges::all_of(face.corners, is_level)) return face;
  }
  return std::nullopt;
}

/// Passes hits on, with those on a seam found again against the plane of the face.
class Seams::Smoother final : public JPH::CollideShapeCollector {
 public:
  using Correction = std::function<void(const JPH::CollideShapeResult&)>;

  Smoother(JPH::CollideShapeCollector& next, Correction take)
      : JPH::CollideShapeCollector(next), take_(std::move(take)) {}
  void AddHit(const JPH::CollideShapeResult& hit) override { take_(hit); }

 private:
  Correction take_;
};

void Seams::collide(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform, JPH::Mat44Arg b_transform,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter) const {
  // Jolt puts the dynamic body first.
  if (b.IsDynamic()) return collide_bodies(a, b, a_transform, b_transform, settings, collector, filter);
  const auto take = [&](const JPH::CollideShapeResult& hit) {
    const std::optional<Face> face = face_met(a, b, hit);
    if (!face) return collector.AddHit(hit);
    const JPH::PlaneShape plane(JPH::Plane::sFromPointAndNormal(face->corners[0], face->normal));
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> flat;
    JPH::CollisionDispatch::sCollideShapeVsShape(a.GetShape(), &plane, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 a_transform, b_transform, {}, {}, settings, flat, filter);
    if (!flat.HadHit()) return;
    flat.mHit.mSubShapeID2 = hit.mSubShapeID2;
    flat.mHit.mShape2Face.clear();
    for (const JPH::Vec3 corner : face->corners) flat.mHit.mShape2Face.push_back(b_transform * corner);
    collector.AddHit(flat.mHit);
  };
  Smoother smoother(collector, std::cref(take));
  collide_bodies(a, b, a_transform, b_transform, settings, smoother, filter);
}

}  // namespace gg::world
