#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ContactListener.h>

#include <atomic>
#include <vector>

namespace gg::world {

/// Notes which dynamic bodies press on other dynamic bodies, from any of Jolt's threads.
class Piles final : public JPH::ContactListener {
 public:
  explicit Piles(std::size_t max_bodies) : piled_(max_bodies) {}

  /// Whether it has since the last call.
  [[nodiscard]] bool take(const JPH::Body& body) {
    return piled_[body.GetID().GetIndex()].exchange(false, std::memory_order_relaxed);
  }

  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    OnContactPersisted(a, b, manifold, settings);
  }
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& /*manifold*/,
                          JPH::ContactSettings& /*settings*/) override {
    if (!a.IsDynamic() || !b.IsDynamic()) return;
    for (const JPH::Body* body : {&a, &b}) piled_[body->GetID().GetIndex()].store(true, std::memory_order_relaxed);
  }

 private:
  std::vector<std::atomic<bool>> piled_;
};

/// Finds the contacts of two bodies, as `JPH::PhysicsSystem::SimCollideBodyVsBody`. Jolt's general search loses
/// precision on a box as large as a floor and falls back to a slow method, so a body wholly over one face meets that
/// face's plane.
void collide_bodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform, JPH::Mat44Arg b_transform,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter);

}  // namespace gg::world
