#include "greengames/view/player/internal/placement.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace gg::view {
namespace {

constexpr float eye_height = 1.5F;

/// The scale that takes `from` to `to`. A flat side has nothing to stretch, and is left alone.
vec3 stretch(vec3 from, vec3 to) {
  const float flat = std::max({from.x, from.y, from.z}) * 1e-6F;
  vec3 scale(1);
  for (int axis = 0; axis < 3; ++axis) {
    if (from[axis] > flat) scale[axis] = std::max(to[axis], 1e-5F) / from[axis];
  }
  return scale;
}

/// Where a character's feet are. Artists put the origin under the body, and the middle of the box is thrown off by a
/// tail or a sword, so the origin counts wherever it is within the model's footprint.
vec3 standing_point(const Box& box) {
  const bool around_origin = box.min.x <= 0 && box.max.x >= 0 && box.min.z <= 0 && box.max.z >= 0;
  return around_origin ? vec3(0, box.min.y, 0) : vec3(box.centre().x, box.min.y, box.centre().z);
}

}  // namespace

mat4 drawn_place(const world::Piece& piece, float fraction, float camera_yaw) {
  Transform place{glm::mix(piece.previous_position, piece.position, fraction),
                  glm::slerp(piece.previous_orientation, piece.orientation, fraction), piece.size};
  if (piece.asset != nullptr) {
    place.scale = stretch(piece.asset->box.size(), piece.size);
    return glm::translate(to_matrix(place), -piece.asset->box.centre());
  }
  if (piece.shape == game::Shape::sheet) place.scale = {piece.mirrored ? -piece.size.x : piece.size.x, piece.size.y, 1};
  if (piece.faces_camera) {
    place.rotation = glm::angleAxis(glm::radians(camera_yaw), vec3(0, 1, 0)) *
                     glm::angleAxis(glm::radians(piece.rotation.z), vec3(0, 0, 1));
  }
  return to_matrix(place);
}

mat4 drawn_place(const world::Character& character, float fraction) {
  Transform place{glm::mix(character.previous_position, character.position, fraction),
                  glm::angleAxis(glm::mix(character.previous_facing, character.facing, fraction), vec3(0, 1, 0)),
                  vec3(character.appearance.scale)};
  if (character.asset == nullptr) return to_matrix(place);
  const Box& box = character.asset->box;
  place.scale *= stretch(box.size(), vec3(game::avatar_height)).y;
  return glm::translate(to_matrix(place), -standing_point(box));
}

std::optional<Whereabouts> whereabouts_of(const world::World& world, world::Handle handle, float fraction) {
  if (const world::Character* who = world.character(handle)) {
    const float scale = who->appearance.scale;
    return Whereabouts{glm::mix(who->previous_position, who->position, fraction), game::avatar_height * scale,
                       eye_height * std::min(scale, 1.F)};
  }
  const world::Piece* piece = world.piece(handle);
  if (piece == nullptr) return std::nullopt;
  const vec3 up = glm::conjugate(piece->orientation) * vec3(0, 1, 0);
  return Whereabouts{glm::mix(piece->previous_position, piece->position, fraction),
                     glm::dot(glm::abs(up), piece->size) / 2};
}

}  // namespace gg::view
