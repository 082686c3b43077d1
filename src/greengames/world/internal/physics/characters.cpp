#include "greengames/world/internal/physics/state.hpp"
// After Jolt.h:
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include <algorithm>

#include "greengames/world/internal/rules.hpp"

namespace gg::world {
namespace {

/// A contact whose normal rises or falls by more is a floor or a ceiling.
constexpr float steep = 0.5F;

bool on_ground(const JPH::CharacterVirtual& body) {
  return body.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround;
}

vec2 horizontal(vec3 vector) { return {vector.x, vector.z}; }

vec2 braked(vec2 drift) {
  const float speed = glm::length(drift);
  const float loss = rules::ground_braking * tick_seconds;
  return speed <= loss ? vec2(0) : drift * (1 - loss / speed);
}

/// The part of a horizontal velocity that walking does not account for.
vec2 beyond_walking(vec2 velocity, vec2 walk) {
  if (walk == vec2(0)) return velocity;
  return velocity - walk * std::clamp(glm::dot(velocity, walk) / glm::dot(walk, walk), 0.0F, 1.0F);
}

/// Gravity acts before each move, which costs half a tick of the rise.
float jump_speed(const Character& character, float gravity) {
  const std::optional<float> height = character.abilities.jump_height;
  if (!height || gravity <= 0) return rules::jump_speed;
  const float loss = gravity * tick_seconds / 2;
  return loss + std::sqrt(loss * loss + 2 * gravity * *height);
}

using Contact = JPH::CharacterVirtual::Contact;

/// Of two things that squeeze a character, it stays clear of the firmer. What it stands on is the firmest.
int firmness(const Contact& contact) {
  const float upwards = contact.mContactNormal.GetY();
  if (upwards > steep) return 3;
  if (upwards < -steep || contact.mMotionTypeB == JPH::EMotionType::Dynamic) return 0;
  return contact.mMotionTypeB == JPH::EMotionType::Static ? 2 : 1;
}

/// Two opposite contacts hold a character still, or push it through one of them. So it is let through a body that rests
/// on its head, and through the weaker of two things that squeeze it.
void let_through(Walker& walker) {
  constexpr float touching = 0.01F, squeezed = 0.08F;
  std::erase_if(walker.passed, [](const Walker::Obstacle& obstacle) { return !obstacle.is_near; });
  for (Walker::Obstacle& obstacle : walker.passed) obstacle.is_near = false;
  const auto& contacts = walker.body->GetActiveContacts();
  for (const Contact& contact : contacts) {
    if (contact.mWasDiscarded || contact.mDistance > touching || firmness(contact) == 3) continue;
    const bool is_load = contact.mMotionTypeB == JPH::EMotionType::Dynamic && contact.mContactNormal.GetY() < -steep;
    const auto overcomes = [&](const Contact& other) {
      return other.mDistance <= touching && firmness(other) > firmness(contact) &&
             other.mContactNormal.Dot(contact.mContactNormal) < -steep / 2 &&
             (is_load || other.mDistance + contact.mDistance < -squeezed);
    };
    if (std::ranges::any_of(contacts, overcomes)) walker.passed.push_back({contact.mBodyB, contact.mSubShapeIDB});
  }
}

/// The height of a convex shape's top, over a point within it.
float top_of(const JPH::TransformedShape& part, JPH::Vec3 point) {
  const JPH::AABox bounds = part.GetWorldSpaceBounds();
  point.SetY(bounds.mMax.GetY() + 1);
  const JPH::RRayCast down{point, {0, bounds.mMin.GetY() - point.GetY(), 0}};
  JPH::RayCastResult hit;
  return part.CastRay(down, hit) ? down.GetPointOnRay(hit.mFraction).GetY() : bounds.mMax.GetY();
}

/// Two capsules on one axis have no direction to part in, and the search for one is slow. This is under a centimetre.
vec3 nudge_of(Handle handle) { return vec3(handle % 31 + 1, 0, static_cast<float>(handle % 37) - 18) / 4000.0F; }

/// What a character tries to do on one tick.
struct Stride {
  vec3 velocity;
  bool standing;
};

/// `rise` is its vertical speed in the air.
Stride plan(Character& character, float rise, vec3 carried, float gravity) {
  Character::Notes& notes = character.notes;
  const vec2 walk = notes.walk * character.abilities.speed;
  bool standing = character.grounded && gravity >= 0;
  if (standing) rise = 0;
  if (std::exchange(notes.launched, false)) {
    notes.drift = beyond_walking(horizontal(character.velocity - carried), walk);
    rise = character.velocity.y;
    standing = standing && rise <= 0;
  }
  if (std::exchange(notes.wants_jump, false) && standing && character.abilities.jump_height != 0.0F) {
    rise = jump_speed(character, gravity) + std::max(carried.y, 0.0F);
    standing = false;
  }
  if (standing) {
    // Without gravity it does not slide down ramps. Ground that rises has already entered it, and pushes it out.
    const vec2 across = walk + notes.drift + horizontal(carried);
    notes.drift = braked(notes.drift);
    return {{across.x, std::min(carried.y, 0.0F), across.y}, true};
  }
  notes.drift += horizontal(carried);
  rise = std::clamp(rise - gravity * tick_seconds, -std::max(rules::fall_speed, -rise), rules::max_speed);
  return {{walk.x + notes.drift.x, rise, walk.y + notes.drift.y}, false};
}

}  // namespace

bool Walker::OnContactValidate(const JPH::CharacterVirtual* /*character*/, const JPH::BodyID& other,
                               const JPH::SubShapeID& part) {
  const auto found = std::ranges::find_if(
      passed, [&](const Obstacle& obstacle) { return obstacle.body == other && obstacle.part == part; });
  if (found != passed.end()) found->is_near = true;
  return found == passed.end();
}

void Physics::State::unbury(Walker& walker) const {
  constexpr int most_layers = 1000;
  const JPH::Vec3 to_middle(0, game::avatar_height / 2, 0);
  const JPH::NarrowPhaseQuery& query = system.GetNarrowPhaseQueryNoLock();
  const JPH::DefaultBroadPhaseLayerFilter solids = system.GetDefaultBroadPhaseLayerFilter(moving_layer);
  const JPH::IgnoreSingleBodyFilter others(walker.body->GetInnerBodyID());
  // The parts that hold a point, of the bodies that nothing pushes.
  const auto parts_at = [&](JPH::Vec3 point) {
    JPH::AllHitCollisionCollector<JPH::CollidePointCollector> hits;
    query.CollidePoint(point, hits, solids, {}, others);
    std::vector<JPH::TransformedShape> parts;
    for (const JPH::CollidePointResult& hit : hits.mHits) {
      const JPH::Body& holder = body(hit.mBodyID);
      if (holder.IsDynamic() || holder.GetShape() == avatar ||
          !walker.OnContactValidate(nullptr, hit.mBodyID, hit.mSubShapeID2))
        continue;
      JPH::SubShapeID rest;
      parts.push_back(holder.GetTransformedShape().GetSubShapeTransformedShape(hit.mSubShapeID2, rest));
    }
    return parts;
  };
  // A wall pushes it out sideways, which needs no help.
  const auto is_over_or_under = [&](const JPH::TransformedShape& part) {
    JPH::ClosestHitCollisionCollector<JPH::CollideShapeCollector> hit;
    part.CollideShape(avatar, JPH::Vec3::sOne(), walker.body->GetCenterOfMassTransform(), {}, JPH::Vec3::sZero(), hit);
    return hit.HadHit() && std::abs(hit.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero()).GetY()) > steep;
  };
  std::vector<JPH::TransformedShape> parts = parts_at(walker.body->GetPosition() + to_middle);
  if (std::ranges::none_of(parts, is_over_or_under)) return;
  for (int layer = 0; layer < most_layers && !parts.empty(); ++layer) {
    JPH::Vec3 feet = walker.body->GetPosition();
    for (const JPH::TransformedShape& part : parts) feet.SetY(std::max(feet.GetY(), top_of(part, feet)));
    if (feet == walker.body->GetPosition()) return;
    walker.body->SetPosition(feet);
    parts = parts_at(feet + to_middle);
    parts.append_range(parts_at(feet + JPH::Vec3(0, rules::step_height / 4, 0)));
  }
}

void Physics::settle(Character& character) {
  if (state_->character_contacts > rules::max_character_contacts) refuse_crowding();
  Walker& walker = state_->characters.try_emplace(character.handle, state_->character_contacts).first->second;
  JPH::Ref<JPH::CharacterVirtual>& body = walker.body;
  if (body == nullptr) {
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(static_cast<std::uint32_t>(character.handle));
    settings.mShape = settings.mInnerBodyShape = state_->avatar;
    settings.mInnerBodyLayer = moving_layer;
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -game::avatar_width / 2);
    settings.mMaxSlopeAngle = JPH::DegreesToRadians(rules::slope_degrees);
    settings.mMaxStrength = rules::strength;
    settings.mMass = 0;  // Its weight would shoot a light body out from under it.
    body = new JPH::CharacterVirtual(&settings, to_jolt(character.position), JPH::Quat::sIdentity(), character.handle,
                                     &state_->system);
    body->SetListener(&walker);
    character.notes.body = body->GetInnerBodyID().GetIndexAndSequenceNumber();
  }
  const bool is_on_another = std::ranges::any_of(state_->characters, [&](const auto& other) {
    const vec3 apart =
        other.first == character.handle ? vec3(1) : from_jolt(other.second.body->GetPosition()) - character.position;
    return horizontal(apart) == vec2(0) && std::abs(apart.y) < game::avatar_height - game::avatar_width;
  });
  body->SetPosition(to_jolt(character.position + (is_on_another ? nudge_of(character.handle) : vec3(0))));
  state_->unbury(walker);
  if (const vec3 lifted = from_jolt(body->GetPosition()); lifted != character.position) {
    character.previous_position = character.position = lifted;
  }
  body->SetLinearVelocity({0, character.velocity.y, 0});
  body->RefreshContacts(state_->system.GetDefaultBroadPhaseLayerFilter(moving_layer), {}, {}, {}, state_->scratch);
  character.grounded = on_ground(*body);
  character.notes.placed = false;
}

Handle Physics::ground_of(const Character& character) const {
  return character.grounded ? state_->characters.at(character.handle).body->GetGroundUserData() : nobody;
}

void Physics::move(Character& character, vec3 carried) {
  if (state_->character_contacts > rules::max_character_contacts) refuse_crowding();
  Walker& walker = state_->characters.at(character.handle);
  JPH::CharacterVirtual& body = *walker.body;
  state_->unbury(walker);
  character.position = from_jolt(body.GetPosition());
  const JPH::DefaultBroadPhaseLayerFilter solids = state_->system.GetDefaultBroadPhaseLayerFilter(moving_layer);
  const Stride stride = plan(character, body.GetLinearVelocity().GetY(), carried, state_->gravity);

  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = JPH::Vec3::sZero();  // Jolt would let go at the top of a ramp.
  const bool is_against_kit = std::ranges::any_of(body.GetActiveContacts(), [&](const Contact& contact) {
    return contact.mUserData != nobody && contact.mHadCollision && body.IsSlopeTooSteep(contact.mSurfaceNormal) &&
           state_->system.GetBodyInterfaceNoLock().IsAdded(contact.mBodyB) &&
           state_->body(contact.mBodyB).GetShape()->GetType() == JPH::EShapeType::Compound;
  });
  const float step_height = is_against_kit ? rules::kit_step_height : rules::step_height;
  settings.mWalkStairsStepUp = {0, stride.standing ? step_height : 0, 0};
  body.SetLinearVelocity(to_jolt(stride.velocity));
  body.ExtendedUpdate(tick_seconds, state_->system.GetGravity(), settings, solids, {}, {}, {}, state_->scratch);
  if (stride.standing && !body.IsSupported()) {
    body.StickToFloor({0, -rules::step_height, 0}, solids, {}, {}, {}, state_->scratch);
  }

  let_through(walker);

  vec3 position = from_jolt(body.GetPosition());
  if (!glm::all(glm::lessThanEqual(glm::abs(position), vec3(game::max_magnitude)))) {
    position = character.position;
    body.SetPosition(to_jolt(position));
  }
  character.velocity = (position - character.position) * static_cast<float>(ticks_per_second);
  character.position = position;
  character.grounded = on_ground(body) && (stride.standing || stride.velocity.y <= 0);

  vec2& drift = character.notes.drift;
  if (stride.standing && !character.grounded) drift += horizontal(carried);
  if (character.grounded && !stride.standing) {
    drift = vec2(0);
    character.velocity.y = 0;
  }
  // A ceiling ends a rise, and a ledge that holds it up keeps a fall from gathering speed.
  float rise = stride.velocity.y;
  const bool blocked = std::ranges::any_of(body.GetActiveContacts(), [&](const auto& contact) {
    return contact.mHadCollision && contact.mContactNormal.GetY() * rise < 0;
  });
  if (blocked) rise = std::clamp(character.velocity.y, std::min(rise, 0.0F), std::max(rise, 0.0F));
  body.SetLinearVelocity({0, rise, 0});
}

void Physics::remove(const Character& character) {
  const auto found = state_->characters.find(character.handle);
  if (found == state_->characters.end()) return;
  state_->wake_near(state_->body(character.notes.body));
  state_->characters.erase(found);
}

}  // namespace gg::world
