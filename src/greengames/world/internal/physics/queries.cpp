#include "greengames/world/internal/physics/state.hpp"
// After Jolt.h:
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <tuple>

namespace gg::world {
namespace {

class LayerRange final : public JPH::BroadPhaseLayerFilter {
 public:
  LayerRange(Layer first, Layer last) : first_(first), last_(last) {}
  [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer layer) const override {
    return layer.GetValue() >= first_ && layer.GetValue() <= last_;
  }

 private:
  Layer first_;
  Layer last_;
};

}  // namespace

void Physics::find_neighbours(std::uint32_t body, std::vector<Neighbour>& found) {
  found.clear();
  const JPH::Body& centre = state_->body(body);
  if (centre.GetObjectLayer() == absent_layer) return;
  for (const JPH::BodyID id : state_->bodies_near(centre, LayerRange(fixed_layer, ghost_layer))) {
    if (const Handle handle = state_->body(id).GetUserData(); handle != nobody) {
      found.push_back({handle, id.GetIndexAndSequenceNumber()});
    }
  }
  std::ranges::sort(found, {}, &Neighbour::handle);
}

bool Physics::within(std::uint32_t body, std::uint32_t other, float gap) const {
  const JPH::Body &a = state_->body(body), &b = state_->body(other);
  JPH::CollideShapeSettings settings;
  settings.mMaxSeparationDistance = gap;
  JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
  collide_bodies(a, b, a.GetCenterOfMassTransform(), b.GetCenterOfMassTransform(), settings, hit, {});
  return hit.HadHit();
}

void Physics::sweep(std::uint32_t body, vec3 moved, bool is_stopped, std::vector<Neighbour>& found) const {
  found.clear();
  const JPH::Body& mover = state_->body(body);
  if (mover.GetObjectLayer() == absent_layer) return;
  const JPH::RShapeCast way(mover.GetShape(), JPH::Vec3::sOne(),
                            mover.GetCenterOfMassTransform().PostTranslated(-to_jolt(moved)), to_jolt(moved));
  JPH::ClosestHitPerBodyCollisionCollector<JPH::CastShapeCollector> hits;
  state_->system.GetNarrowPhaseQueryNoLock().CastShape(way, {}, mover.GetPosition(), hits,
                                                       LayerRange(is_stopped ? ghost_layer : fixed_layer, ghost_layer),
                                                       {}, JPH::IgnoreSingleBodyFilter(mover.GetID()));
  for (const JPH::ShapeCastResult& hit : hits.mHits) {
    const Handle handle = state_->body(hit.mBodyID2).GetUserData();
    // What it began in is no news: a shot has not touched whoever fired it.
    if (handle != nobody && hit.mFraction > 0) found.push_back({handle, hit.mBodyID2.GetIndexAndSequenceNumber()});
  }
}

std::optional<RayHit> Physics::cast(const Ray& ray) const {
  const JPH::RRayCast line{to_jolt(ray.from), to_jolt(ray.direction * ray.length)};
  JPH::RayCastSettings settings;
  settings.mTreatConvexAsSolid = false;
  // All of them, since which of two equally near ones Jolt meets first may depend on threads.
  JPH::AllHitCollisionCollector<JPH::CastRayCollector> hits;
  state_->system.GetNarrowPhaseQueryNoLock().CastRay(line, settings, hits, LayerRange(fixed_layer, moving_layer));
  const auto order_of = [&](const JPH::RayCastResult& hit) {
    const Handle handle = state_->body(hit.mBodyID).GetUserData();
    return std::tuple(std::ranges::contains(ray.ignored, handle), hit.mFraction, handle, hit.mSubShapeID2.GetValue());
  };
  const auto* first = std::ranges::min_element(hits.mHits, {}, order_of);
  if (first == hits.mHits.end() || std::get<0>(order_of(*first))) return std::nullopt;
  const JPH::Body& body = state_->body(first->mBodyID);
  const JPH::Vec3 point = line.GetPointOnRay(first->mFraction);
  return RayHit{body.GetUserData(), from_jolt(point),
                from_jolt(body.GetWorldSpaceSurfaceNormal(first->mSubShapeID2, point)) + 0.0F,
                first->mFraction * ray.length};
}

}  // namespace gg::world
