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

/// Call it before anything else of Jolt's. A second call does nothing.
void start_jolt();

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

/// A character's body, and what it is let through.
struct Walker final : JPH::CharacterContactListener {
  /// A convex part of a body.
  struct Obstacle {
    JPH::BodyID body;
    JPH::SubShapeID part;
    bool is_near = true;  ///< Whether it was met on this tick.
  };

  explicit Walker(std::size_t& tally) : contacts(tally) {}

  /// Characters move after the bodies, so to them a platform has already arrived and stands still.
  void OnAdjustBodyVelocity(const JPH::CharacterVirtual* /*character*/, const JPH::Body& other, JPH::Vec3& linear,
                            JPH::Vec3& angular) override {
    ++contacts;
    if (!other.IsDynamic()) linear = angular = JPH::Vec3::sZero();
  }
  bool OnContactValidate(const JPH::CharacterVirtual* character, const JPH::BodyID& other,
                         const JPH::SubShapeID& part) override;

  std::size_t& contacts;  ///< Of all characters, on this tick.
  JPH::Ref<JPH::CharacterVirtual> body;
  std::vector<Obstacle> passed;  ///< Until they are apart again.
};

struct Physics::State {
  State(const game::Scene& scene, Executor* executor);

  [[nodiscard]] JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
  [[nodiscard]] JPH::Body& body(JPH::BodyID id) const { return *system.GetBodyLockInterfaceNoLock().TryGetBody(id); }
  [[nodiscard]] JPH::Body& body(std::uint32_t id) const { return body(JPH::BodyID(id)); }
  /// Lifts a character whose middle is buried to the top of what it is in. Jolt would push it out the shortest way.
  void unbury(Walker& walker) const;
  [[nodiscard]] JPH::BodyID create_body(const Piece& piece);
  /// The bodies whose bounds come near a body's, in no order. Valid until the next call.
  [[nodiscard]] std::span<const JPH::BodyID> bodies_near(const JPH::Body& centre,
                                                         const JPH::BroadPhaseLayerFilter& filter);
  /// Wakes what may rest on, or now be inside, a body that is changed by hand.
  /// Returns how many moving bodies are near it.
  std::size_t wake_near(const JPH::Body& changed);

  float gravity;
  Layers layers;
  std::size_t character_contacts = 0;  ///< On this tick.
  Contacts contacts;
  JPH::TempAllocatorImplWithMallocFallback scratch;
  Jobs jobs;
  JPH::PhysicsSystem system;
  Shapes shapes;
  ShapeRef avatar = character_shape();
  std::unordered_map<Handle, Walker> characters;
  std::size_t dynamic_bodies = 0;
  std::vector<JPH::BodyID> near;
};

}  // namespace gg::world
