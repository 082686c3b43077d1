#include "greengames/world/internal/physics/state.hpp"
// After Jolt.h:
#include <Jolt/Physics/Body/BodyCreationSettings.h>

#include <algorithm>

#include "greengames/game/rotation.hpp"
#include "greengames/world/internal/rules.hpp"

namespace gg::world {
namespace {

constexpr std::size_t max_bodies = game::max_pieces + game::max_actors + 2;  ///< With the player and the terrain.
// The solver's passes are most of a tick's time, and only stacks and landings need many.
constexpr unsigned passes_alone = 3;
constexpr unsigned passes_in_a_pile = 10;
/// With few passes, a body that lands flat from this speed or more skids aside.
constexpr float landing_speed = 1;
constexpr std::size_t scratch_bytes = 40 * limits::mebibyte;
/// With fewer bodies awake, and fewer contacts among them, waking other threads costs more than it saves.
constexpr std::uint32_t bodies_worth_threads = 500, contacts_worth_threads = 300;
constexpr unsigned most_threads = 4;

Layer layer_of(const Piece& piece) {
  if (piece.asset != nullptr && piece.asset->collision.type == game::CollisionType::none) return absent_layer;
  if (!piece.solid) return ghost_layer;
  return piece.dynamic || piece.motion.kind != game::Motion::Kind::none ? moving_layer : fixed_layer;
}

void set_mass(JPH::BodyCreationSettings& settings, const Piece& piece) {
  const float volume = settings.GetShape()->GetVolume();
  const bool flat = !(volume > 1e-6F);
  JPH::MassProperties& mass = settings.mMassPropertiesOverride;
  if (flat) {
    mass.SetMassAndInertiaOfSolidBox(to_jolt(collider_size(piece)), rules::density);
  } else {
    mass = settings.GetShape()->GetMassProperties();
  }
  // The solver cannot stack bodies whose masses differ much more than this.
  mass.ScaleToMass(std::clamp(flat ? 0 : volume * rules::density, 0.5F, 10'000.0F));
  settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
}

class BodyList final : public JPH::CollideShapeBodyCollector {
 public:
  explicit BodyList(std::vector<JPH::BodyID>& ids) : ids_(ids) { ids_.clear(); }
  void AddHit(const JPH::BodyID& id) override { ids_.push_back(id); }

 private:
  std::vector<JPH::BodyID>& ids_;
};

}  // namespace

Physics::State::State(const game::Scene& scene, Executor* executor)
    : gravity(scene.gravity), contacts(max_bodies), scratch(scratch_bytes), jobs(executor) {
  system.Init(max_bodies, 0, 2 * rules::max_contacts, rules::max_contacts, layers, layers, layers);
  system.SetGravity({0, -gravity, 0});
  JPH::PhysicsSettings settings;
  settings.mPenetrationSlop = 0.005F;  // How far a resting piece may sink in.
  settings.mNumVelocitySteps = passes_in_a_pile;
  system.SetPhysicsSettings(settings);
  system.SetContactListener(&contacts);
  system.SetSimCollideBodyVsBody([this](auto&&... arguments) { contacts.seams.collide(arguments...); });
  if (scene.terrain.empty()) return;
  JPH::BodyCreationSettings terrain(terrain_shape(scene.terrain), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                    JPH::EMotionType::Static, fixed_layer);
  terrain.mFriction = rules::friction;
  terrain.mEnhancedInternalEdgeRemoval = true;
  bodies().CreateAndAddBody(terrain, JPH::EActivation::DontActivate);
}

JPH::BodyID Physics::State::create_body(const Piece& piece) {
  const Layer layer = layer_of(piece);
  const JPH::EMotionType motion = piece.dynamic           ? JPH::EMotionType::Dynamic
                                  : layer == moving_layer ? JPH::EMotionType::Kinematic
                                                          : JPH::EMotionType::Static;
  JPH::BodyCreationSettings settings(shapes.of(piece), to_jolt(piece.position), to_jolt(piece.orientation), motion,
                                     layer);
  settings.mUserData = piece.handle;
  settings.mFriction = rules::friction;
  settings.mMaxLinearVelocity = rules::max_speed;
  settings.mAllowSleeping = piece.dynamic;
  settings.mEnhancedInternalEdgeRemoval = !piece.dynamic && settings.GetShape()->GetType() == JPH::EShapeType::Compound;
  if (motion != JPH::EMotionType::Static) set_mass(settings, piece);
  if (piece.dynamic) {
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;  // A fast body must not skip a thin wall.
    ++dynamic_bodies;
  }
  JPH::Body& created = *bodies().CreateBody(settings);
  if (piece.dynamic) created.SetLinearVelocityClamped(to_jolt(piece.velocity));
  return created.GetID();
}

std::span<const JPH::BodyID> Physics::State::bodies_near(const JPH::Body& centre,
                                                         const JPH::BroadPhaseLayerFilter& filter) {
  JPH::AABox box = centre.GetWorldSpaceBounds();
  box.ExpandBy(JPH::Vec3::sReplicate(rules::parting_gap));
  BodyList list(near);
  system.GetBroadPhaseQuery().CollideAABox(box, list, filter);
  // The tree's own bounds are loose by an amount that can depend on threads.
  std::erase_if(near,
                [&](JPH::BodyID id) { return id == centre.GetID() || !body(id).GetWorldSpaceBounds().Overlaps(box); });
  return near;
}

std::size_t Physics::State::wake_near(const JPH::Body& changed) {
  if (dynamic_bodies == 0 || changed.GetObjectLayer() > moving_layer) return 0;
  for (const JPH::BodyID id :
       bodies_near(changed, JPH::SpecifiedBroadPhaseLayerFilter(layers.GetBroadPhaseLayer(moving_layer)))) {
    if (body(id).IsDynamic()) bodies().ActivateBody(id);
  }
  return near.size();
}

Physics::Physics(const game::Scene& scene, Executor* executor) {
  start_jolt();
  state_ = std::make_unique<State>(scene, executor);
}

Physics::~Physics() = default;

void Physics::set_gravity(float gravity, std::span<const Piece> pieces) {
  if (std::exchange(state_->gravity, gravity) == gravity) return;
  state_->system.SetGravity({0, -gravity, 0});
  for (const Piece& piece : pieces) {
    if (const JPH::BodyID id(piece.notes.body); !id.IsInvalid() && state_->body(id).IsDynamic())
      state_->bodies().ActivateBody(id);
  }
}

void Physics::apply_changes(std::span<Piece> pieces) {
  JPH::BodyInterface& bodies = state_->bodies();
  std::vector<JPH::BodyID> created;
  std::size_t pairs = 0;
  const auto arrive = [&](const JPH::Body& body) {
    pairs += state_->wake_near(body);
    if (pairs > rules::max_placed_pairs) refuse_crowding();
  };
  for (Piece& piece : pieces) {
    const std::uint8_t changes = std::exchange(piece.notes.changes, 0);
    if (changes == 0 || piece.notes.destroyed) continue;
    if ((changes & Change::rebuilt) != 0) {
      remove(piece);
      created.push_back(state_->create_body(piece));
      piece.notes.body = created.back().GetIndexAndSequenceNumber();
      continue;
    }
    JPH::Body& body = state_->body(piece.notes.body);
    if ((changes & Change::placed) != 0) {
      arrive(body);
      bodies.SetPositionAndRotation(body.GetID(), to_jolt(piece.position), to_jolt(piece.orientation),
                                    JPH::EActivation::Activate);
      arrive(body);
    }
    if ((changes & Change::launched) != 0) {
      body.SetLinearVelocityClamped(to_jolt(piece.velocity));
      bodies.ActivateBody(body.GetID());
    }
  }
  if (created.empty()) return;
  const int count = static_cast<int>(created.size());
  const JPH::BodyInterface::AddState prepared = bodies.AddBodiesPrepare(created.data(), count);
  bodies.AddBodiesFinalize(created.data(), count, prepared, JPH::EActivation::Activate);
  for (const JPH::BodyID id : created) arrive(state_->body(id));
}

void Physics::drive(const Piece& piece) {
  JPH::Body& body = state_->body(piece.notes.body);
  const JPH::Vec3 position = to_jolt(piece.position);
  const JPH::Quat rotation = to_jolt(piece.orientation);
  if (body.IsKinematic() && (position - body.GetPosition()).Length() < rules::max_speed * tick_seconds) {
    // Not `MoveKinematic`, whose arithmetic differs between the releases of Jolt that our builds have.
    JPH::Vec3 axis;
    float angle = 0;
    (rotation * body.GetRotation().Conjugated()).GetAxisAngle(axis, angle);
    const JPH::Vec3 centre = position + rotation * body.GetShape()->GetCenterOfMass();
    body.SetLinearVelocity((centre - body.GetCenterOfMassPosition()) / tick_seconds);
    body.SetAngularVelocity(axis * (angle / tick_seconds));
    return;
  }
  if (body.IsKinematic()) body.SetLinearVelocity(JPH::Vec3::sZero());
  state_->bodies().SetPositionAndRotation(body.GetID(), position, rotation, JPH::EActivation::DontActivate);
}

void Physics::remove(Piece& piece) {
  const JPH::BodyID id(std::exchange(piece.notes.body, JPH::BodyID::cInvalidBodyID));
  if (id.IsInvalid()) return;
  const JPH::Body& body = state_->body(id);
  if (body.IsDynamic()) --state_->dynamic_bodies;
  state_->wake_near(body);
  state_->bodies().RemoveBody(id);
  state_->bodies().DestroyBody(id);
}

void Physics::step(std::span<Piece> pieces, Tick tick) {
  state_->character_contacts = 0;
  const bool crowd = state_->system.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= bodies_worth_threads ||
                     state_->contacts.take_pile_size() >= contacts_worth_threads;
  state_->jobs.use_workers(crowd ? most_threads : 1);
  if (state_->system.Update(tick_seconds, 1, &state_->scratch, &state_->jobs) != JPH::EPhysicsUpdateError::None) {
    refuse_crowding();
  }
  state_->contacts.seams.end_step(state_->system);
  for (Piece& piece : pieces) {
    if (!piece.dynamic || piece.notes.destroyed) continue;
    JPH::Body& body = state_->body(piece.notes.body);
    if (!body.IsActive() && piece.notes.disturbed < tick - 1) continue;
    const bool piled = state_->contacts.take_piled(body) || !body.IsActive();
    const bool falling = body.GetLinearVelocity().GetY() < -landing_speed;
    body.GetMotionProperties()->SetNumVelocityStepsOverride(piled || falling ? passes_in_a_pile : passes_alone);
    const JPH::Vec3 position = body.GetPosition();
    if (!JPH::Vec3::sLessOrEqual(position.Abs(), JPH::Vec3::sReplicate(game::max_magnitude)).TestAllXYZTrue()) {
      // It has left the world, and stays at its edge.
      state_->bodies().DeactivateBody(body.GetID());
      state_->bodies().SetPositionAndRotation(body.GetID(), to_jolt(piece.position), to_jolt(piece.orientation),
                                              JPH::EActivation::DontActivate);
      piece.velocity = vec3(0);
      continue;
    }
    if (body.IsActive() || piece.velocity != vec3(0)) piece.notes.disturbed = tick;
    piece.position = from_jolt(position);
    piece.velocity = from_jolt(body.GetLinearVelocity());
    if (const quat orientation = from_jolt(body.GetRotation()); orientation != piece.orientation) {
      piece.orientation = orientation;
      piece.rotation = game::to_degrees(orientation);
    }
  }
}

}  // namespace gg::world
