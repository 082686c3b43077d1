#include <algorithm>

#include "greengames/fbx/internal/surface/surface.hpp"
#include "greengames/model/polygons.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fbx {
namespace {

bool are_alike(const Geometry& geometry, std::uint32_t a, std::uint32_t b) {
  const auto same = [&](const auto& values) { return values.empty() || values[a] == values[b]; };
  return same(geometry.normals) && std::ranges::all_of(geometry.color_sets, same, &ColorSet::by_corner) &&
         std::ranges::all_of(geometry.uv_sets,
                             [&](const UvSet& set) { return same(set.by_corner) && same(set.tangents); });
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

/// Empty where `by_corner` is.
template <class Value>
std::vector<Value> at_vertices(const Part& part, const std::vector<Value>& by_corner) {
  std::vector<Value> values(by_corner.empty() ? 0 : part.corners.size());
  for (std::size_t vertex = 0; vertex < values.size(); ++vertex) values[vertex] = by_corner[part.corners[vertex]];
  return values;
}

void gather_influences(const Geometry& geometry, const Part& part, std::span<const Influences> by_point, auto& into) {
  into.joints.reserve(part.corners.size());
  into.weights.reserve(part.corners.size());
  for (const std::uint32_t corner : part.corners) {
    into.joints.push_back(by_point[geometry.corner_points[corner]].joints);
    into.weights.push_back(by_point[geometry.corner_points[corner]].weights);
  }
}

void gather_uvs(const Geometry& geometry, const Look& look, bool whole, Part& part) {
  constexpr std::size_t most_uv_sets = 16;
  const auto add = [&](const UvSet& set, const mat3& placement) {
    for (vec2& uv : part.primitive.uvs.emplace_back(at_vertices(part, set.by_corner))) {
      const vec3 placed = placement * vec3(uv, 1);
      uv = {placed.x, 1 - placed.y};
    }
  };
  std::vector<const UvSet*> used;
  const UvSource plain;
  for (const UvSource& source : look.uv_sets.empty() ? std::span(&plain, 1) : look.uv_sets) {
    const auto named = std::ranges::find(geometry.uv_sets, source.set, &UvSet::name);
    used.push_back(named == geometry.uv_sets.end() || source.set.empty() ? &geometry.uv_sets.front() : &*named);
    add(*used.back(), source.placement);
  }
  if (!part.lines && (whole || look.relief().image != none)) {
    part.primitive.tangents = at_vertices(part, used[look.relief().uv_set]->tangents);
  }
  for (const UvSet& set : geometry.uv_sets) {
    if (whole && !std::ranges::contains(used, &set) && part.primitive.uvs.size() < most_uv_sets) add(set, mat3(1));
  }
}

/// glTF numbers colour sets from one that tints. Without that, each has its own name: "Wind mask" gives "_WIND_MASK".
std::string attribute_name(const ColorSet& set, const Primitive& primitive) {
  const std::vector<NamedAttribute>& earlier = primitive.named_attributes;
  if (!primitive.colors.empty()) return "COLOR_" + std::to_string(earlier.size() + 1);
  std::string name = '_' + slug(as_utf8(set.name));
  for (char& letter : name)
    letter = letter == '-' ? '_' : letter >= 'a' ? static_cast<char>(letter - 'a' + 'A') : letter;
  if (name == "_") name = "_COLOR";
  while (std::ranges::contains(earlier, name, &NamedAttribute::name)) name += '_' + std::to_string(earlier.size());
  return name;
}

void gather_colors(const Geometry& geometry, const Look& look, bool whole, Part& part) {
  Primitive& primitive = part.primitive;
  for (const ColorSet& set : geometry.color_sets) {
    if (&set == geometry.color_sets.data() && set.painted && look.uses_vertex_colors) {
      primitive.colors = at_vertices(part, set.by_corner);
    } else if (whole && !set.by_corner.empty()) {
      NamedAttribute named{attribute_name(set, primitive), 4, at_vertices(part, set.by_corner)};
      for (vec4& color : named.values) {
        if (!std::isfinite(color.r + color.g + color.b + color.a)) color = vec4(1);
        if (!primitive.colors.empty()) color = glm::clamp(color, 0.F, 1.F);
      }
      primitive.named_attributes.push_back(std::move(named));
    }
  }
}

}  // namespace

Part make_part(const ObjectGraph& document, const Geometry& geometry, std::span<const std::uint32_t> polygons,
               bool lines, const Look& look, const Binding& binding, bool whole) {
  Part part{.lines = lines};
  Primitive& primitive = part.primitive;
  std::vector<dvec3> outline;
  const Spend spend = [&](std::size_t steps) { document.spend(steps / 32); };
  for (const std::uint32_t polygon : polygons) {
    geometry.trace(polygon, outline);
    const std::uint32_t first = geometry.polygon_starts[polygon];
    if (!lines) triangulate(outline, first, primitive.indices, spend);
    for (std::uint32_t i = 1; lines && i < outline.size(); ++i)
      primitive.indices.append_range(std::array{first + i - 1, first + i});
  }
  document.spend(geometry.points.size() / 64);
  part.corners = share_vertices(geometry, primitive.indices);

  primitive.positions.reserve(part.corners.size());
  for (const std::uint32_t corner : part.corners)
    primitive.positions.push_back(geometry.points[geometry.corner_points[corner]]);
  if (!lines) primitive.normals = at_vertices(part, geometry.normals);
  if (!binding.points.empty()) gather_influences(geometry, part, binding.points, primitive);
  for (const std::vector<Influences>& set : binding.further) {
    gather_influences(geometry, part, set, primitive.further_influences.emplace_back());
  }
  gather_colors(geometry, look, whole, part);
  if (!geometry.uv_sets.empty()) gather_uvs(geometry, look, whole, part);
  return part;
}

}  // namespace gg::fbx
