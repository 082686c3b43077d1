#include <algorithm>

#include "greengames/fbx/internal/surface/geometry.hpp"
#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/polygons.hpp"

namespace gg::fbx {
namespace {

/// One polygon's side of an edge, with its corners in the order of their points.
struct Side {
  std::uint64_t points;
  std::uint32_t low_corner, high_corner;
  std::int32_t groups;  ///< The polygon's groups, or whether the edge is soft.
};

/// By the corner that each starts at.
std::vector<Side> list_sides(const Geometry& geometry, std::span<const std::int32_t> polygon_groups) {
  std::vector<Side> sides;
  for (std::size_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    const std::uint32_t start = geometry.polygon_starts[polygon], end = geometry.polygon_starts[polygon + 1];
    for (std::uint32_t corner = start; corner < end; ++corner) {
      std::uint32_t low = corner, high = corner + 1 == end ? start : corner + 1;
      if (geometry.corner_points[low] > geometry.corner_points[high]) std::swap(low, high);
      sides.push_back({std::uint64_t{geometry.corner_points[low]} << 32 | geometry.corner_points[high], low, high,
                       polygon < polygon_groups.size() ? polygon_groups[polygon] : 0});
    }
  }
  return sides;
}

}  // namespace

// Sorting the polygons' sides by their two points brings together those that share an edge. Across each soft edge the
// corners at either end are joined into one fan, and a fan's normal is the sum of its polygons' area vectors.
std::vector<vec3> normals_from_smoothing(const Record& record, const Geometry& geometry) {
  const Record layer = record["LayerElementSmoothing"];
  const std::vector<std::int32_t> smoothing = read_array<std::int32_t>(layer["Smoothing"]);
  if (smoothing.empty()) return {};
  const bool by_edge = layer["MappingInformationType"].value().text() == "ByEdge";
  std::vector<Side> sides = list_sides(geometry, by_edge ? std::span<const std::int32_t>() : smoothing);
  if (by_edge) {  // `Edges` names each edge by the corner at which one of its sides starts.
    const std::vector<std::int32_t> edges = read_array<std::int32_t>(record["Edges"]);
    for (std::size_t edge = 0; edge < std::min(edges.size(), smoothing.size()); ++edge) {
      if (static_cast<std::size_t>(edges[edge]) < sides.size()) sides[edges[edge]].groups = smoothing[edge];
    }
  }

  std::ranges::stable_sort(sides, {}, &Side::points);
  DisjointSets joined(sides.size());  // Of corners that share a normal.
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const Side &a = sides[i - 1], &b = sides[i];
    if (a.points != b.points || (by_edge ? a.groups | b.groups : a.groups & b.groups) == 0) continue;
    joined.join(a.low_corner, b.low_corner);
    joined.join(a.high_corner, b.high_corner);
  }

  std::vector<dvec3> areas, outline;  // The first is by corner.
  for (std::size_t polygon = 0; polygon < geometry.polygon_count(); ++polygon) {
    geometry.trace(polygon, outline);
    areas.resize(geometry.polygon_starts[polygon + 1], area_vector(outline));
  }
  const CornerFans fans(sides.size(), sides.size(), [&](std::uint32_t corner) { return joined.leader(corner); });
  std::vector<vec3> normals(sides.size());
  for (std::size_t fan = 0; fan < sides.size(); ++fan) {
    const vec3 normal = mean_normal(fans.at(fan), [&](std::uint32_t corner) { return areas[corner]; }, vec3(0));
    for (const std::uint32_t corner : fans.at(fan)) normals[corner] = normal;
  }
  return normals;
}

}  // namespace gg::fbx
