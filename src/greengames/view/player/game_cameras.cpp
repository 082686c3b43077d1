#include "greengames/view/player/game_cameras.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "greengames/model/hull.hpp"
#include "greengames/view/player/internal/terrain.hpp"

namespace gg::view {
namespace {

constexpr float eye_height = 1.5F;
constexpr float wall_margin = 0.25F;
constexpr float least_distance = 0.8F;

/// How far a ray goes before it enters a box around the origin. Infinite where it misses, or starts inside.
float distance_to_box(vec3 from, vec3 direction, vec3 half_size) {
  float enter = 0, leave = std::numeric_limits<float>::infinity();
  for (int axis = 0; axis < 3; ++axis) {
    const float rate = direction[axis] == 0 ? 1e-20F : direction[axis];
    const float a = (-half_size[axis] - from[axis]) / rate, b = (half_size[axis] - from[axis]) / rate;
    enter = std::max(enter, std::min(a, b));
    leave = std::min(leave, std::max(a, b));
  }
  return enter > 0 && enter <= leave ? enter : std::numeric_limits<float>::infinity();
}

/// Only large, plain obstacles count: a camera that dodges every post and crate is worse than one that does not.
bool blocks_view(const world::Piece& piece) {
  const bool plain = piece.shape == game::Shape::box || piece.shape == game::Shape::cylinder;
  return plain && piece.visible && piece.solid && !piece.dynamic && piece.opacity > 0.7F &&
         std::max(piece.size.x, piece.size.z) >= 2;
}

float footprint(const Box& box) { return box.size().x * box.size().z; }

}  // namespace

Camera follow_player(Camera wanted, const world::World& world, float fraction) {
  const world::Character& player = world.player();
  wanted.target = glm::mix(player.previous_position, player.position, fraction) + vec3(0, eye_height, 0);
  const vec3 back = wanted.axes()[2];
  float clear = wanted.distance + wall_margin;
  for (const world::Piece& piece : world.pieces()) {
    if (!blocks_view(piece)) continue;
    const quat to_local = glm::conjugate(piece.orientation);
    clear = std::min(clear,
                     distance_to_box(to_local * (wanted.target - piece.position), to_local * back, piece.size / 2.F));
  }
  for (const game::Block& block : world.game().scene.terrain) {
    const Box box = box_of(block);
    clear = std::min(clear, distance_to_box(wanted.target - box.centre(), back, box.size() / 2.F));
  }
  wanted.distance = std::max(clear - wall_margin, least_distance);
  return wanted;
}

std::vector<vec3> points_of_interest(const world::World& world) {
  std::vector<Box> boxes;
  for (const world::Piece& piece : world.pieces()) {
    if (!piece.visible || piece.opacity == 0) continue;
    Box& box = boxes.emplace_back();
    for (const vec3 corner : corners_of({-piece.size, piece.size}))
      box.add(piece.position + piece.orientation * corner / 2.F);
  }
  for (const game::Block& block : world.game().scene.terrain) boxes.push_back(box_of(block));
  Box all;
  for (const Box& box : boxes) {
    all.add(box.min);
    all.add(box.max);
  }
  std::erase_if(boxes, [&](const Box& box) {
    return footprint(box) > footprint(all) / 2 && box.size().y * 4 < std::min(box.size().x, box.size().z);
  });
  for (const world::Character& character : world.characters()) {
    boxes.push_back({character.position - vec3(1, 0, 1), character.position + vec3(1, game::avatar_height, 1)});
  }
  std::vector<vec3> points;
  for (const Box& box : boxes) points.append_range(corners_of(box));
  return points;
}

void aim_shadows(RenderScene& scene) {
  constexpr float least_radius = 20;
  const Camera& camera = scene.camera;
  // Whole steps, since a radius that varied smoothly would make every edge crawl.
  scene.shadow_radius = least_radius * std::ceil(camera.distance * 0.7F / least_radius);
  scene.shadow_centre = camera.target - camera.axes()[2] * vec3(1, 0, 1) * (scene.shadow_radius / 4);
}

}  // namespace gg::view
