#include "greengames/view/player/game_cameras.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <cmath>

#include "greengames/model/hull.hpp"
#include "greengames/view/player/game_stage.hpp"
#include "greengames/view/player/internal/placement.hpp"
#include "greengames/view/player/internal/terrain.hpp"

namespace gg::view {
namespace {

/// Nearer than this, depths could not be told apart.
constexpr float least_distance = 0.05F;
/// The seconds in which the camera makes up two thirds of what it lacks: of its distance, and of its target's height.
constexpr float retreat_seconds = 0.35F, climb_seconds = 0.07F;
/// How far its target may lag behind in height.
constexpr float most_lag = 0.3F;

float footprint(const Box& box) { return box.size().x * box.size().z; }

float approach(float from, float to, float share_of_time) { return std::lerp(to, from, std::exp(-share_of_time)); }

Camera looking_from(vec3 eye, Camera camera) {
  const vec3 back = eye - camera.target;
  camera.distance = std::max(glm::length(back), least_distance);
  camera.yaw = back.x == 0 && back.z == 0 ? starting_camera.yaw : glm::degrees(std::atan2(back.x, back.z));
  camera.pitch = glm::degrees(std::atan2(back.y, std::hypot(back.x, back.z)));
  // The near plane goes with the distance, so a far target is brought closer along the same line.
  camera.distance = std::min(camera.distance, starting_camera.distance);
  camera.target = eye - camera.axes()[2] * camera.distance;
  return camera;
}

}  // namespace

void Cameraman::obey(const world::World& world) {
  const world::CameraWish& wish = world.presentation().camera;
  const bool is_new_scene = std::exchange(scenes_entered_, world.scenes_entered()) != world.scenes_entered();
  const auto was_set = [&](world::Serial world::CameraWish::Settings::* part) {
    return !obeyed_ || is_new_scene || obeyed_->settings.*part != wish.settings.*part;
  };
  if (was_set(&world::CameraWish::Settings::distance)) wanted.distance = wish.view.distance;
  if (was_set(&world::CameraWish::Settings::pitch)) wanted.pitch = wish.view.pitch;
  if (was_set(&world::CameraWish::Settings::heading)) wanted.yaw = starting_camera.yaw + wish.view.heading;
  wanted.field_of_view = wish.view.field_of_view;
  if (is_new_scene || wish.fixed || (obeyed_ && obeyed_->follows != wish.follows)) last_.reset();
  obeyed_ = wish;
}

void Cameraman::steer(vec2 degrees, float zoom) {
  if (fixed_yaw_) return;
  // The player keeps to a comfortable range, widened to whatever the game chose.
  const game::Viewpoint set = obeyed_ ? obeyed_->view : game::Viewpoint();
  wanted.yaw = std::fmod(wanted.yaw - degrees.x, 360.F);
  wanted.pitch = std::clamp(wanted.pitch + degrees.y, std::min(-30.F, set.pitch), std::max(80.F, set.pitch));
  wanted.distance = std::clamp(wanted.distance * zoom, std::min(2.F, set.distance), std::max(25.F, set.distance));
}

Camera Cameraman::film(const world::World& world, GameStage& stage, float fraction, float seconds) {
  obey(world);
  const world::CameraWish& wish = world.presentation().camera;
  Camera camera = wanted;
  const Whereabouts followed =
      whereabouts_of(world, wish.follows, fraction).value_or(Whereabouts{world.player().position});
  camera.target = followed.position + vec3(0, followed.focus, 0);
  fixed_yaw_.reset();
  if (wish.fixed) {
    camera.target = wish.fixed->target.value_or(camera.target);
    camera = looking_from(wish.fixed->position, camera);
    fixed_yaw_ = camera.yaw;
    return camera;
  }
  if (last_) {
    const float height = camera.target.y;
    camera.target.y =
        std::clamp(approach(last_->target.y, height, seconds / climb_seconds), height - most_lag, height + most_lag);
    camera.distance = approach(last_->distance, camera.distance, seconds / retreat_seconds);
  }
  camera.distance = std::max(stage.clear_distance(camera, world, fraction, wish.follows), least_distance);
  last_ = camera;
  return camera;
}

Camera widened_for(float aspect, Camera camera) {
  constexpr float widest = 100;
  const float wanted = 2 * glm::degrees(std::atan(std::tan(glm::radians(camera.field_of_view / 2)) / aspect));
  camera.field_of_view = std::max(camera.field_of_view, std::min(wanted, widest));
  return camera;
}

std::vector<vec3> points_of_interest(const world::World& world) {
  std::vector<Box> boxes;
  for (const world::Piece& piece : world.pieces()) {
    if (!piece.visible || piece.opacity == 0) continue;
    Box& box = boxes.emplace_back();
    for (const vec3 corner : corners_of({-piece.size, piece.size}))
      box.add(piece.position + piece.orientation * corner / 2.F);
  }
  for (const game::Block& block : world.scene().terrain) boxes.push_back(box_of(block));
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
