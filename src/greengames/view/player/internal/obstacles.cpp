// A narrow cone of rays goes from the target to a ring around the eye. The camera's near plane grows with its distance
// just as the cone does, so it lies within the cone wherever the eye stops.

#include "greengames/view/player/internal/obstacles.hpp"

#include <glm/gtc/matrix_inverse.hpp>

#include <algorithm>
#include <array>
#include <numbers>

#include "greengames/model/corners.hpp"
#include "greengames/view/player/internal/placement.hpp"
#include "greengames/view/player/internal/terrain.hpp"
#include "greengames/view/player/shapes.hpp"

namespace gg::view {
namespace {

/// The cone's radius over its length.
constexpr float cone_slope = 0.045F;
/// What is left between the eye and what is behind it, in units.
constexpr float wall_margin = 0.2F;
constexpr std::size_t ring_rays = 8;

/// Each advances by one along the cone's axis.
std::array<vec3, ring_rays + 1> cone_of(const Camera& camera) {
  const mat3 axes = camera.axes();
  std::array<vec3, ring_rays + 1> rays{};
  rays.back() = axes[2];
  for (std::size_t ray = 0; ray < ring_rays; ++ray) {
    const float angle = 2 * std::numbers::pi_v<float> * ray / ring_rays;
    rays[ray] = axes * vec3(std::cos(angle) * cone_slope, std::sin(angle) * cone_slope, 1);
  }
  return rays;
}

}  // namespace

bool blocks_view(const world::Piece& piece) {
  const float longest = std::max({piece.size.x, piece.size.y, piece.size.z});
  return piece.visible && piece.opacity > 0.7F && piece.shape != game::Shape::sheet && longest >= 1 &&
         (piece.solid || longest >= 2);
}

const Obstacles::Surface& Obstacles::surface_of(game::Shape shape, const game::ModelAsset* asset) {
  const auto [entry, is_new] = surfaces_.try_emplace({shape, asset});
  Surface& surface = entry->second;
  if (!is_new) return surface;
  surface.corners =
      asset != nullptr ? rest_corners(model_of_(*asset)) : rest_corners(model_with(shape_primitive(shape), {}));
  std::vector<glm::uvec3> triangles;
  for (std::uint32_t first = 0; first < surface.corners.size(); first += 3)
    triangles.emplace_back(first, first + 1, first + 2);
  if (!triangles.empty()) surface.tree.emplace(triangles, surface.corners, host_);
  return surface;
}

float Obstacles::clear_distance(const Camera& camera, const world::World& world, float fraction,
                                world::Handle followed) {
  const auto rays = cone_of(camera);
  const float farthest = camera.distance + wall_margin;
  float clear = farthest;
  const auto is_near = [&](vec3 centre, vec3 size) {
    const float along = std::clamp(glm::dot(centre - camera.target, rays.back()), 0.F, clear);
    return glm::distance(centre, camera.target + rays.back() * along) < glm::length(size) / 2 + clear * cone_slope;
  };
  const auto cast_at = [&](const Surface& surface, const mat4& place) {
    if (!surface.tree) return;
    const mat4 to_local = glm::affineInverse(place);
    const vec3 from = transform_point(to_local, camera.target);
    for (const vec3 ray : rays) {
      const auto hit = surface.tree->first_hit(from, mat3(to_local) * ray, clear, [](std::uint32_t) { return true; });
      if (hit) clear = hit->distance;
    }
  };
  for (const world::Piece& piece : world.pieces()) {
    if (piece.handle == followed || !blocks_view(piece)) continue;
    const vec3 centre = glm::mix(piece.previous_position, piece.position, fraction);
    if (is_near(centre, piece.size)) cast_at(surface_of(piece.shape, piece.asset), drawn_place(piece, fraction));
  }
  for (const game::Block& block : world.scene().terrain) {
    const Box box = box_of(block);
    if (!is_near(box.centre(), box.size())) continue;
    cast_at(surface_of(game::Shape::box, nullptr), to_matrix({.translation = box.centre(), .scale = box.size()}));
  }
  return clear == farthest ? camera.distance : std::max(clear - wall_margin, clear / 2);
}

}  // namespace gg::view
