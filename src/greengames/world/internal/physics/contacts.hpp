#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/ContactListener.h>

#include <atomic>
#include <vector>

#include "greengames/world/internal/physics/seams.hpp"

namespace gg::world {

/// Notes which dynamic bodies press on others, and what they rest on, from any of Jolt's threads.
class Contacts final : public JPH::ContactListener {
 public:
  explicit Contacts(std::size_t max_bodies) : piled_(max_bodies) {}

  /// Whether it has pressed on a dynamic body since the last call.
  [[nodiscard]] bool take_piled(const JPH::Body& body) {
    return piled_[body.GetID().GetIndex()].exchange(false, std::memory_order_relaxed);
  }
  /// How many such contacts there have been since the last call.
  [[nodiscard]] std::uint32_t take_pile_size() { return pile_size_.exchange(0, std::memory_order_relaxed); }

  /// A fast body is also swept, and must not be stopped by a seam.
  JPH::ValidateResult OnContactValidate(const JPH::Body& a, const JPH::Body& b, JPH::RVec3Arg /*offset*/,
                                        const JPH::CollideShapeResult& hit) override {
    if (b.IsDynamic()) return JPH::ValidateResult::AcceptAllContactsForThisBodyPair;
    return seams.is_on_seam(a, b, hit) ? JPH::ValidateResult::RejectContact : JPH::ValidateResult::AcceptContact;
  }
  void OnContactAdded(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                      JPH::ContactSettings& settings) override {
    OnContactPersisted(a, b, manifold, settings);
  }
  void OnContactPersisted(const JPH::Body& a, const JPH::Body& b, const JPH::ContactManifold& manifold,
                          JPH::ContactSettings& /*settings*/) override {
    if (a.IsDynamic() != b.IsDynamic()) seams.note(a, b, manifold);
    if (!a.IsDynamic() || !b.IsDynamic()) return;
    pile_size_.fetch_add(1, std::memory_order_relaxed);
    for (const JPH::Body* body : {&a, &b}) piled_[body->GetID().GetIndex()].store(true, std::memory_order_relaxed);
  }

  Seams seams;

 private:
  std::vector<std::atomic<bool>> piled_;
  std::atomic<std::uint32_t> pile_size_ = 0;
};

/// Finds the contacts of two bodies, as `JPH::PhysicsSystem::SimCollideBodyVsBody`. Jolt's general search loses
/// precision on a box as large as a floor and falls back to a slow method, so a body wholly over one face meets that
/// face's plane.
void collide_bodies(const JPH::Body& a, const JPH::Body& b, JPH::Mat44Arg a_transform, JPH::Mat44Arg b_transform,
                    JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& filter);

}  // namespace gg::world
