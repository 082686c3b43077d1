#include <algorithm>

#include "greengames/world/internal/physics/state.hpp"
#include "greengames/world/internal/rules.hpp"

namespace gg::world {
namespace {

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

/// What a character tries to do on one tick.
struct Stride {
  vec3 velocity;
  bool standing;
};

/// `rise` is its vertical speed in the air.
Stride plan(Character& character, float rise, vec3 carried, float gravity) {
  Character::Notes& notes = character.notes;
  const vec2 walk = notes.walk * rules::walk_speed;
  bool standing = character.grounded && gravity >= 0;
  if (standing) rise = 0;
  if (std::exchange(notes.launched, false)) {
    notes.drift = beyond_walking(horizontal(character.velocity - carried), walk);
    rise = character.velocity.y;
    standing = standing && rise <= 0;
  }
  if (std::exchange(notes.wants_jump, false) && standing) {
    rise = rules::jump_speed + std::max(carried.y, 0.0F);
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

void Physics::settle(Character& character) {
  if (state_->still_platforms.contacts > rules::max_character_contacts) refuse_crowding();
  JPH::Ref<JPH::CharacterVirtual>& body = state_->characters[character.handle];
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
    body->SetListener(&state_->still_platforms);
  }
  body->SetPosition(to_jolt(character.position));
  body->SetLinearVelocity({0, character.velocity.y, 0});
  body->RefreshContacts(state_->system.GetDefaultBroadPhaseLayerFilter(moving_layer), {}, {}, {}, state_->scratch);
  character.grounded = on_ground(*body);
  character.notes.placed = false;
}

Handle Physics::ground_of(const Character& character) const {
  return character.grounded ? state_->characters.at(character.handle)->GetGroundUserData() : nobody;
}

void Physics::move(Character& character, vec3 carried) {
  if (state_->still_platforms.contacts > rules::max_character_contacts) refuse_crowding();
  JPH::CharacterVirtual& body = *state_->characters.at(character.handle);
  const JPH::DefaultBroadPhaseLayerFilter solids = state_->system.GetDefaultBroadPhaseLayerFilter(moving_layer);
  const Stride stride = plan(character, body.GetLinearVelocity().GetY(), carried, state_->gravity);

  JPH::CharacterVirtual::ExtendedUpdateSettings settings;
  settings.mStickToFloorStepDown = JPH::Vec3::sZero();  // Jolt would let go at the top of a ramp.
  settings.mWalkStairsStepUp = {0, stride.standing ? rules::step_height : 0, 0};
  body.SetLinearVelocity(to_jolt(stride.velocity));
  body.ExtendedUpdate(tick_seconds, state_->system.GetGravity(), settings, solids, {}, {}, {}, state_->scratch);
  if (stride.standing && !body.IsSupported()) {
    body.StickToFloor({0, -rules::step_height, 0}, solids, {}, {}, {}, state_->scratch);
  }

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
  state_->wake_near(state_->body(found->second->GetInnerBodyID().GetIndexAndSequenceNumber()));
  state_->characters.erase(found);
}

}  // namespace gg::world
