// Morten Mikkelsen's tangent space ("Simulation of Wrinkled Surfaces Revisited", 2008). Each triangle has a direction
// in which U grows, and a handedness. Corners that agree in position, normal and UV form a fan, whatever their indices.
// A fan falls into groups: the triangles of one handedness that reach each other across shared edges. A group's tangent
// is the mean of their directions, laid flat against the normal and weighted by the angle at the corner, so that it
// depends on neither the order of the faces nor how finely they are cut.

#include "greengames/model/tangents.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/weld.hpp"

namespace gg {
namespace {

/// Tangents within 4 degrees turn the steepest common normal by under 3. The share is of the surface's area.
constexpr float least_same_cosine = 0.99756F;
constexpr double most_differing_share = 0.002;

struct FaceFrame {
  vec3 along_u{0};
  float handedness = 0;  ///< Zero where the triangle has no extent in space or in the image.
};

FaceFrame frame_of(const Primitive& primitive, int uv_set, std::size_t face) {
  const auto point = [&](int k) { return glm::dvec3(primitive.positions[primitive.indices[3 * face + k]]); };
  const auto uv = [&](int k) { return glm::dvec2(primitive.uvs[uv_set][primitive.indices[3 * face + k]]); };
  const glm::dvec2 s = uv(1) - uv(0), t = uv(2) - uv(0);
  const double area = s.y * t.x - s.x * t.y;  // With V upwards, as bakers have it.
  const glm::dvec3 along = s.y * (point(2) - point(0)) - t.y * (point(1) - point(0));
  const double length = glm::length(along), sign = area > 0 ? 1 : -1;
  if (area == 0 || length == 0 || point(0) == point(1) || point(1) == point(2) || point(0) == point(2)) return {};
  return {along * (sign / length), static_cast<float>(sign)};
}

/// Abramowitz and Stegun's 4.4.45, within 0.0001, since the system's arc cosine may differ in the last bit.
float angle_of_cosine(float cosine) {
  const float x = std::min(std::abs(cosine), 1.F);
  const float acute = std::sqrt(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.0742610F - x * 0.0187293F)));
  return cosine < 0 ? std::numbers::pi_v<float> - acute : acute;
}

vec3 laid_flat(vec3 vector, vec3 normal) { return normalize_or(vector - normal * glm::dot(normal, vector), vec3(0)); }

std::uint32_t corner_after(std::uint32_t corner, std::uint32_t steps) { return corner / 3 * 3 + (corner + steps) % 3; }

/// For each corner, the first vertex that has its position, normal and UV.
std::vector<std::uint32_t> shared_vertices(const Primitive& primitive, int uv_set) {
  Primitive bare{primitive.positions, primitive.normals, {primitive.uvs[uv_set]}};
  bare.indices = primitive.indices;
  share_equal_vertices(bare);
  return std::move(bare.indices);
}

/// Joins the corners of one handedness where an edge leaves a vertex in one triangle and reaches it in the other.
DisjointSets group_corners(const CornerFans& fans, std::size_t fan_count, std::span<const std::uint32_t> vertices,
                           std::span<const FaceFrame> faces) {
  DisjointSets groups(vertices.size());
  std::vector<std::tuple<std::uint32_t, float, std::uint32_t>> leaving;  // The far end, the handedness, the corner.
  for (std::size_t fan = 0; fan < fan_count; ++fan) {
    leaving.clear();
    for (const std::uint32_t corner : fans.at(fan))
      leaving.emplace_back(vertices[corner_after(corner, 1)], faces[corner / 3].handedness, corner);
    std::ranges::sort(leaving);
    for (const std::uint32_t corner : fans.at(fan)) {
      const std::tuple wanted{vertices[corner_after(corner, 2)], faces[corner / 3].handedness, 0U};
      const auto found = std::ranges::lower_bound(leaving, wanted);
      if (found != leaving.end() && get<0>(*found) == get<0>(wanted) && get<1>(*found) == get<1>(wanted))
        groups.join(corner, get<2>(*found));
    }
  }
  return groups;
}

}  // namespace

std::vector<vec4> corner_tangents(const Primitive& primitive, int uv_set) {
  const std::vector<std::uint32_t> vertices = shared_vertices(primitive, uv_set);
  std::vector<FaceFrame> faces(vertices.size() / 3);
  for (std::size_t face = 0; face < faces.size(); ++face) faces[face] = frame_of(primitive, uv_set, face);
  const std::size_t fan_count = primitive.positions.size();
  const CornerFans fans(vertices.size(), fan_count, [&](std::uint32_t corner) { return vertices[corner]; });
  DisjointSets groups = group_corners(fans, fan_count, vertices, faces);

  std::vector<vec3> sums(vertices.size(), vec3(0));
  for (std::uint32_t corner = 0; corner < vertices.size(); ++corner) {
    const vec3 normal = primitive.normals[vertices[corner]], here = primitive.positions[vertices[corner]];
    const auto edge = [&](std::uint32_t steps) {
      return laid_flat(primitive.positions[vertices[corner_after(corner, steps)]] - here, normal);
    };
    sums[groups.leader(corner)] +=
        angle_of_cosine(glm::dot(edge(1), edge(2))) * laid_flat(faces[corner / 3].along_u, normal);
  }

  std::vector<vec4> tangents(vertices.size());
  const auto has_own = [&](std::uint32_t corner) { return sums[groups.leader(corner)] != vec3(0); };
  for (std::size_t fan = 0; fan < fan_count; ++fan) {
    const std::span<const std::uint32_t> corners = fans.at(fan);
    const auto lender = std::ranges::find_if(corners, has_own);
    const vec3 normal = primitive.normals[fan];
    const vec3 any = laid_flat(std::abs(normal.x) < 0.9F ? vec3(1, 0, 0) : vec3(0, 1, 0), normal);
    for (const std::uint32_t corner : corners) {
      const std::uint32_t from = has_own(corner) || lender == corners.end() ? corner : *lender;
      tangents[corner] = {normalize_or(sums[groups.leader(from)], any), faces[from / 3].handedness < 0 ? -1 : 1};
    }
  }
  return tangents;
}

void make_tangents(Primitive& primitive, int uv_set) {
  const std::vector<vec4> wanted = corner_tangents(primitive, uv_set);
  std::vector<std::uint32_t> sources(primitive.positions.size());
  std::iota(sources.begin(), sources.end(), 0U);
  std::vector<std::uint32_t> latest_copy = sources;
  std::vector<vec4> tangents(sources.size(), vec4(1, 0, 0, 1));
  std::vector<bool> given(sources.size());
  for (std::size_t corner = 0; corner < wanted.size(); ++corner) {
    std::uint32_t& index = primitive.indices[corner];
    if (!given[index]) tangents[index] = wanted[corner], given[index] = true;
    if (tangents[index] == wanted[corner]) continue;
    if (tangents[latest_copy[index]] != wanted[corner]) {
      latest_copy[index] = static_cast<std::uint32_t>(sources.size());
      sources.push_back(index);
      tangents.push_back(wanted[corner]);
    }
    index = latest_copy[index];
  }
  primitive.tangents.clear();
  if (sources.size() > primitive.positions.size()) gather_vertices(primitive, sources);
  primitive.tangents = std::move(tangents);
}

bool tangents_differ(const Primitive& primitive, int uv_set) {
  if (primitive.tangents.empty()) return false;
  const std::vector<vec4> made = corner_tangents(primitive, uv_set);
  double whole = 0, differing = 0;
  for (std::size_t face = 0; face < made.size() / 3; ++face) {
    const auto point = [&](int k) { return glm::dvec3(primitive.positions[primitive.indices[3 * face + k]]); };
    const double area = glm::length(glm::cross(point(1) - point(0), point(2) - point(0)));
    whole += 3 * area;
    if (frame_of(primitive, uv_set, face).handedness == 0) continue;  // It shows one line of the map, if anything.
    for (std::size_t corner = 3 * face; corner < 3 * face + 3; ++corner) {
      const vec4 authored = primitive.tangents[primitive.indices[corner]];
      const vec3 flat = laid_flat(authored, primitive.normals[primitive.indices[corner]]);
      if (authored.w != made[corner].w || glm::dot(flat, vec3(made[corner])) < least_same_cosine) differing += area;
    }
  }
  return differing > most_differing_share * whole;
}

}  // namespace gg
