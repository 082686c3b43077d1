#include <algorithm>

#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/polygons.hpp"

namespace gg::fbx {
namespace {

bool are_alike(const Geometry& geometry, std::uint32_t a, std::uint32_t b) {
  const auto same = [&](const auto& values) { return values.empty() || values[a] == values[b]; };
  return same(geometry.normals) && same(geometry.colors) &&
         std::ranges::all_of(geometry.uv_sets, same, &UvSet::by_corner);
}

/// Replaces each corner with the number of its vertex, and returns a corner for each vertex.
std::vector<std::uint32_t> share_vertices(const Geometry& geometry, std::vector<std::uint32_t>& corners) {
  constexpr std::uint32_t end = ~0U;
  constexpr int most_compared = 16;  // Keeps the work linear at the tip of a cone.
  std::vector<std::uint32_t> latest_at_point(geometry.points.size(), end), earlier, vertex_corners;
  for (std::uint32_t& corner : corners) {
    std::uint32_t& latest = latest_at_point[geometry.corner_points[corner]];
    std::uint32_t vertex = latest;
    for (int tries = 1; vertex != end && !are_alike(geometry, vertex_corners[vertex], corner); ++tries) {
      vertex = tries == most_compared ? end : earlier[vertex];
    }
    if (vertex == end) {
      earlier.push_back(latest);
      vertex = latest = static_cast<std::uint32_t>(vertex_corners.size());
      vertex_corners.push_back(corner);
    }
    corner = vertex;
  }
  return vertex_corners;
}

}  // namespace

Primitive make_primitive(const ObjectGraph& document, const Geometry& geometry, std::span<const std::uint32_t> polygons,
                         std::span<const UvSource> uv_sets, std::span<const Influences> influences) {
  Primitive primitive;
  std::vector<dvec3> outline;
  const Spend spend = [&](std::size_t steps) { document.spend(steps / 32); };
  for (const std::uint32_t polygon : polygons) {
    geometry.trace(polygon, outline);
    triangulate(outline, geometry.polygon_starts[polygon], primitive.indices, spend);
  }
  document.spend(geometry.points.size() / 64);
  const std::vector<std::uint32_t> corners = share_vertices(geometry, primitive.indices);
  const auto gather = [&](auto& values, const auto& value_at) {
    values.resize(corners.size());
    std::ranges::transform(corners, values.begin(), value_at);
  };

  const std::vector<std::uint32_t>& points = geometry.corner_points;
  gather(primitive.positions, [&](std::uint32_t corner) { return geometry.points[points[corner]]; });
  if (!geometry.normals.empty())
    gather(primitive.normals, [&](std::uint32_t corner) { return geometry.normals[corner]; });
  if (!geometry.colors.empty()) gather(primitive.colors, [&](std::uint32_t corner) { return geometry.colors[corner]; });
  if (!influences.empty()) {
    gather(primitive.joints, [&](std::uint32_t corner) { return influences[points[corner]].joints; });
    gather(primitive.weights, [&](std::uint32_t corner) { return influences[points[corner]].weights; });
  }
  if (geometry.uv_sets.empty()) return primitive;
  const UvSource plain;
  for (const UvSource& source : uv_sets.empty() ? std::span(&plain, 1) : uv_sets) {
    const auto named = std::ranges::find(geometry.uv_sets, source.set, &UvSet::name);
    const UvSet& set = named == geometry.uv_sets.end() || source.set.empty() ? geometry.uv_sets.front() : *named;
    gather(primitive.uvs.emplace_back(), [&](std::uint32_t corner) {
      const vec3 uv = source.placement * vec3(set.by_corner[corner], 1);
      return vec2(uv.x, 1 - uv.y);
    });
  }
  return primitive;
}

}  // namespace gg::fbx
