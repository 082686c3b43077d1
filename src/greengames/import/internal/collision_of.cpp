#include <algorithm>

#include "greengames/core/codes.hpp"
#include "greengames/gltf/read.hpp"
#include "greengames/import/asset.hpp"
#include "greengames/model/convex_parts.hpp"
#include "greengames/model/corners.hpp"
#include "greengames/model/hull.hpp"
#include "greengames/model/pose.hpp"

namespace gg::import {
namespace {

using Points = std::vector<vec3>;

std::optional<Diagnostic> fault_of(const game::Collision& collision) {
  Diagnostics faults;
  (void)game::read_collision(game::write_collision(collision), {}, {}, faults);
  return faults.has_errors() ? std::optional(faults.items().front()) : std::nullopt;
}

std::vector<Points> compound_parts_of(const Model& model, std::vector<Points> meshes) {
  // Enough to make a ramp of steps half a metre high, and too little to close a door.
  constexpr float most_tolerance = 0.28F, tolerance_share = 0.04F;
  const Box box = rest_box(model);
  const PartLimits most{limits::compound_parts, limits::hull_points,
                        std::min(most_tolerance, tolerance_share * box.diagonal())};
  if (meshes.empty()) meshes.push_back(rest_corners(model));
  std::vector<Points> parts;
  Points all;
  for (const Points& mesh : meshes) {
    if (parts.size() <= most.parts) parts.append_range(convex_parts(mesh, most));
    all.append_range(mesh);
  }
  if (parts.size() > most.parts) parts = convex_parts(all, most);
  for (Points& part : parts) {
    for (vec3& point : part) point = glm::clamp(point, box.min, box.max);
  }
  // A cut may leave a sliver, and a collision mesh may lie outside the box.
  std::erase_if(parts, [](const Points& part) { return fault_of({game::CollisionType::hull, part}).has_value(); });
  return parts;
}

}  // namespace

game::Collision collision_of(const Asset& asset, game::CollisionType type) {
  game::Collision collision{type};
  if (!collision.has_points()) return collision;
  // The written file is what the validator measures the box on.
  Diagnostics log;
  const Model model = gltf::read(asset.bytes, {.file = asset.path, .clips = false, .images = false}, log);
  if (type == game::CollisionType::hull) {
    collision.points = hull_points(posed_positions(model, world_pose(model)), limits::hull_points);
  } else {
    collision.parts = compound_parts_of(model, asset.collision_meshes);
    if (collision.parts.empty()) collision.parts = compound_parts_of(model, {});
  }
  const std::optional<Diagnostic> fault = fault_of(collision);
  if (!fault) return collision;
  throw Refusal(Code::bad_hull, {asset.sources.empty() ? asset.path : asset.sources.front().string()},
                "it is too thin, too large or too far from its origin to collide as a hull: " + fault->message,
                "let it collide as its box, or give its real height", {Remedy::height});
}

}  // namespace gg::import
