// An atlas cannot repeat a texture, so a surface that spans many repeats would need a huge tile. Its triangles are cut
// along the borders of the repeats, and each piece is shifted by whole repeats towards the origin, which looks the
// same. Where cutting at every border takes too many triangles, every second is tried, then every third, and so on.

#include <algorithm>
#include <utility>

#include "greengames/fit/internal/surface/atlas.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/influences.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

/// UVs this little past a border count as on it.
constexpr float slack = 1e-3F;

using Polygon = std::vector<std::uint32_t>;

/// Appends the vertex where the edge crosses `line` on `axis`. Both faces of an edge get the same vertex.
std::uint32_t add_crossing(Primitive& primitive, std::uint32_t a, std::uint32_t b, int axis, float line) {
  if (primitive.uvs[0][a][axis] > primitive.uvs[0][b][axis]) std::swap(a, b);
  const float t = (line - primitive.uvs[0][a][axis]) / (primitive.uvs[0][b][axis] - primitive.uvs[0][a][axis]);
  primitive.positions.push_back(glm::mix(primitive.positions[a], primitive.positions[b], t));
  primitive.normals.push_back(
      normalize_or(glm::mix(primitive.normals[a], primitive.normals[b], t), primitive.normals[a]));
  for (std::vector<vec2>& uvs : primitive.uvs) uvs.push_back(glm::mix(uvs[a], uvs[b], t));
  primitive.uvs[0].back()[axis] = line;
  const auto mix_if_present = [&](auto& values) {
    if (!values.empty()) values.push_back(glm::mix(values[a], values[b], t));
  };
  mix_if_present(primitive.colors);
  for (Morph& morph : primitive.morphs)
    mix_if_present(morph.positions), mix_if_present(morph.normals), mix_if_present(morph.tangents);
  for (NamedAttribute& named : primitive.named_attributes) mix_if_present(named.values);
  if (!primitive.tangents.empty()) {
    const vec4 from = primitive.tangents[a];
    primitive.tangents.emplace_back(normalize_or(glm::mix(from, primitive.tangents[b], t), from), from.w);
  }
  for (FurtherInfluences& further : primitive.further_influences)
    further.joints.emplace_back(0), further.weights.emplace_back(0);
  if (!primitive.weights.empty()) {
    Influences influences{primitive.joints[a], primitive.weights[a] * (1 - t)};
    for (int k = 0; k < 4; ++k) influences.add(primitive.joints[b][k], primitive.weights[b][k] * t);
    influences.normalize();
    primitive.joints.push_back(influences.joints);
    primitive.weights.push_back(influences.weights);
  }
  return static_cast<std::uint32_t>(primitive.positions.size()) - 1;
}

/// Cuts a convex polygon at each multiple of `step` on `axis`.
std::vector<Polygon> slice(Primitive& primitive, Polygon rest, int axis, float step) {
  const auto at = [&](std::uint32_t vertex) { return primitive.uvs[0][vertex][axis]; };
  const float low = at(std::ranges::min(rest, {}, at)), high = at(std::ranges::max(rest, {}, at));
  std::vector<Polygon> slices;
  const double first_cell = step > 0 ? std::floor((low + slack) / step) + 1 : 0;
  for (int cell = 0; step > 0 && (first_cell + cell) * step < high - slack; ++cell) {
    const auto line = static_cast<float>((first_cell + cell) * step);
    Polygon below, above;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      const std::uint32_t a = rest[i], b = rest[(i + 1) % rest.size()];
      if (at(a) <= line) below.push_back(a);
      if (at(a) >= line) above.push_back(a);
      if (std::min(at(a), at(b)) < line && std::max(at(a), at(b)) > line) {
        below.push_back(add_crossing(primitive, a, b, axis, line));
        above.push_back(below.back());
      }
    }
    if (below.size() >= 3) slices.push_back(std::move(below));
    rest = std::move(above);
  }
  if (rest.size() >= 3) slices.push_back(std::move(rest));
  return slices;
}

void cut(Primitive& primitive, vec2 step) {
  const std::vector<std::uint32_t> old = std::exchange(primitive.indices, {});
  for (std::size_t i = 0; i < old.size(); i += 3) {
    for (Polygon& column : slice(primitive, {old[i], old[i + 1], old[i + 2]}, 0, step.x)) {
      for (const Polygon& cell : slice(primitive, std::move(column), 1, step.y)) {
        for (std::size_t k = 2; k < cell.size(); ++k)
          primitive.indices.insert(primitive.indices.end(), {cell[0], cell[k - 1], cell[k]});
      }
    }
  }
}

Box triangle_bounds(const Primitive& primitive, std::size_t first_corner) {
  Box box;
  for (const std::uint32_t vertex : std::span(primitive.indices).subspan(first_corner, 3))
    box.add(vec3(primitive.uvs[0][vertex], 0));
  return box;
}

/// At most how many triangles `cut` adds.
double added_by_cutting(std::span<Primitive* const> primitives, vec2 step) {
  double added = 0;
  for (const Primitive* primitive : primitives) {
    for (std::size_t i = 0; i < primitive->indices.size(); i += 3) {
      const Box box = triangle_bounds(*primitive, i);
      glm::dvec2 lines(0);
      for (int axis = 0; axis < 2; ++axis) {
        if (step[axis] == 0) continue;
        lines[axis] = std::max(
            0.F, std::floor((box.max[axis] - slack) / step[axis]) - std::floor((box.min[axis] + slack) / step[axis]));
      }
      // A line adds two vertices on the outline, and a crossing of two lines adds one inside, which makes two
      // triangles.
      added += 2 * (lines.x + lines.y + lines.x * lines.y);
    }
  }
  return added;
}

void shift_triangles(Primitive& primitive, vec2 period) {
  const std::vector<std::uint32_t> corners = primitive.indices;
  gather_vertices(primitive, corners);
  for (std::uint32_t corner = 0; corner < corners.size(); ++corner) primitive.indices[corner] = corner;
  for (std::size_t i = 0; i < corners.size(); i += 3) {
    const Box box = triangle_bounds(primitive, i);
    for (int axis = 0; axis < 2; ++axis) {
      if (period[axis] == 0) continue;
      const float shift = std::floor((box.min[axis] + slack) / period[axis]) * period[axis];
      for (std::size_t k = 0; k < 3; ++k) primitive.uvs[0][i + k][axis] -= shift;
    }
  }
  weld(primitive);
}

}  // namespace

Box uv_bounds(std::span<Primitive* const> primitives) {
  Box box;
  for (const Primitive* primitive : primitives) {
    for (const vec2 uv : primitive->uvs[0]) box.add(vec3(uv, 0));
  }
  return box;
}

vec2 period_of(const Material& material) {
  vec2 period(1);
  for (const Texture& texture : material.textures) {
    for (int axis = 0; axis < 2; ++axis) {
      const Wrap wrap = axis == 0 ? texture.wrap_u : texture.wrap_v;
      if (wrap != Wrap::repeat && period[axis] > 0) period[axis] = wrap == Wrap::mirror ? 2 : 0;
    }
  }
  return period;
}

std::size_t gather_uvs(std::span<Primitive* const> primitives, vec2 period, std::size_t spare_triangles) {
  constexpr float worth_gathering = 1.1F;  // Periods.
  constexpr int coarsest_cut = 64;
  const Box bounds = uv_bounds(primitives);
  for (int axis = 0; axis < 2; ++axis) {
    if (bounds.size()[axis] <= worth_gathering * period[axis]) period[axis] = 0;
  }
  if (period == vec2(0)) return 0;

  int repeats = 1;
  while (repeats <= coarsest_cut &&
         added_by_cutting(primitives, period * static_cast<float>(repeats)) > static_cast<double>(spare_triangles))
    ++repeats;
  std::size_t added = 0;
  for (Primitive* primitive : primitives) {
    const std::size_t before = primitive->indices.size();
    if (repeats <= coarsest_cut) cut(*primitive, period * static_cast<float>(repeats));
    added += (std::max(primitive->indices.size(), before) - before) / 3;
    shift_triangles(*primitive, period);
  }
  return added;
}

}  // namespace gg::fit
