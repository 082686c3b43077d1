#pragma once

#include "greengames/world/internal/physics/jolt.hpp"
// After Jolt.h:
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <unordered_map>

#include "greengames/world/internal/physics.hpp"
#include "greengames/world/internal/physics/contacts.hpp"
#include "greengames/world/internal/physics/jobs.hpp"
#include "greengames/world/internal/physics/shapes.hpp"

namespace gg::world {

/// Each is an object layer with a broad-phase tree of its own.
enum Layer : JPH::ObjectLayer {
  fixed_layer,
  moving_layer,
  ghost_layer,   ///< Not solid: it only touches.
  absent_layer,  ///< Neither collides nor touches.
  layer_count,
};

class Layers final : public JPH::BroadPhaseLayerInterface,
                     public JPH::ObjectVsBroadPhaseLayerFilter,
                     public JPH::ObjectLayerPairFilter {
 public:
  [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return layer_count; }
  [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
    return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return a <= moving_layer && b <= moving_layer;
  }
  [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
    return ShouldCollide(a, JPH::ObjectLayer{b.GetValue()});
  }
};

/// Characters move after the bodies, so to them a platform has already arrived and stands still.
class StillPlatforms final : public JPH::CharacterContactListener {
 public:
  void OnAdjustBodyVelocity(const JPH::CharacterVirtual* /*character*/, const JPH::Body& body, JPH::Vec3& linear,
                            JPH::Vec3& angular) override {
    ++contacts;
    if (!body.IsDynamic()) linear = angular = JPH::Vec3::sZero();
  }

  std::size_t contacts = 0;  ///< On this tick.
};

struct Physics::State {
  State(const game::Scene& scene, Executor* executor);

  [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
  [[nodiscard]] JPH::Body& body(std::uint32_t id) const {
    return *system.GetBodyLockInterfaceNoLock().TryGetBody(JPH::BodyID(id));
  }
  [[nodiscard]] JPH::BodyID create_body(const Piece& piece);
  /// The bodies whose bounds come near a body's, in no order. Valid until the next call.
  [[nodiscard]] std::span<const JPH::BodyID> bodies_near(const JPH::Body& centre,
                                                         const JPH::BroadPhaseLayerFilter& filter);
  /// Wakes what may rest on, or now be inside, a body that is changed by hand.
  /// Returns how many moving bodies are near it.
  std::size_t wake_near(const JPH::Body& changed);

  float gravity;
  Layers layers;
  StillPlatforms still_platforms;
  Piles piles;
  JPH::TempAllocatorImplWithMallocFallback scratch;
  Jobs jobs;
  JPH::PhysicsSystem system;
  Shapes shapes;
  ShapeRef avatar = character_shape();
  std::unordered_map<Handle, JPH::Ref<JPH::CharacterVirtual>> characters;
  std::size_t dynamic_bodies = 0;
  std::vector<JPH::BodyID> near;
};

}  // namespace gg::world
