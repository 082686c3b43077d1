#include "greengames/world/internal/physics/state.hpp"
// After Jolt.h:
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/PhysicsMaterialSimple.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>
#include <utility>

namespace gg::world {
namespace {

#ifdef __EMSCRIPTEN__
/// Only the shapes that we use, in Jolt's order. All its types would add a tenth to the player's download.
void register_types() {
  JPH::CollisionDispatch::sInit();
  for (const auto add :
       {JPH::CompoundShape::sRegister, JPH::ConvexShape::sRegister, JPH::StaticCompoundShape::sRegister,
        JPH::PlaneShape::sRegister, JPH::SphereShape::sRegister, JPH::BoxShape::sRegister, JPH::CapsuleShape::sRegister,
        JPH::CylinderShape::sRegister, JPH::ConvexHullShape::sRegister, JPH::RotatedTranslatedShape::sRegister,
        JPH::ScaledShape::sRegister}) {
    add();
  }
  JPH::PhysicsMaterial::sDefault = new JPH::PhysicsMaterialSimple();
}
#else
/// All of them, since the host may use Jolt too.
void register_types() {
  JPH::Factory unused;  // Registering needs one, and simulating does not.
  JPH::Factory* const of_host = std::exchange(JPH::Factory::sInstance, &unused);
  JPH::RegisterTypes();
  JPH::Factory::sInstance = of_host;
}
#endif

}  // namespace

// Jolt's allocator and collision tables belong to the whole process. They are filled only where the host has not.
void start_jolt() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (JPH::Allocate == nullptr) JPH::RegisterDefaultAllocator();
  const bool registered = JPH::ShapeFunctions::sGet(JPH::EShapeSubType::Box).mConstruct != nullptr;
  if (!registered || JPH::PhysicsMaterial::sDefault == nullptr) register_types();
}

}  // namespace gg::world
