// Space is cut into cubes, and the vertices of a cube that edges within it join become one, at their mean. That takes a
// few passes over the mesh, where collapsing edges takes dozens. Going by edges keeps apart the two sides of a thin
// wall.
//
// Whatever clustering would harm is left whole for the simplifier that follows: every vertex on a border or a seam, the
// extremes, and any cluster whose normals largely cancel, as on a cord or a sharp ridge.

#include <algorithm>

#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

struct DensePart {
  Primitive* primitive;
  std::vector<vec3> posed;
};

/// Ten bits of each axis. Cubes that share a number are too far apart for an edge of a dense mesh.
std::uint32_t cube_of(vec3 position, vec3 corner, float side) {
  constexpr float farthest = 1e9F;
  const glm::uvec3 cube = glm::uvec3(glm::min((position - corner) / side, farthest)) & 1023U;
  return cube.x | cube.y << 10 | cube.z << 20;
}

/// At which about `share` of the triangles have their corners in three cubes, going by a sample.
float side_for(std::span<const DensePart> parts, std::size_t triangles, const Box& box, double share) {
  constexpr std::size_t sampled = 8191, steps = 14;
  std::vector<std::array<vec3, 3>> sample;
  for (const auto& [primitive, posed] : parts) {
    const std::vector<std::uint32_t>& indices = primitive->indices;
    for (std::size_t i = 0; i < indices.size(); i += 3 * (triangles / sampled | 1))
      sample.push_back({posed[indices[i]], posed[indices[i + 1]], posed[indices[i + 2]]});
  }
  float fine = box.diagonal() * 1e-6F, coarse = box.diagonal() / 64;
  for (std::size_t step = 0; step < steps; ++step) {
    const float side = std::sqrt(fine) * std::sqrt(coarse);
    const auto left = std::ranges::count_if(sample, [&](const std::array<vec3, 3>& corners) {
      const auto cube = [&](int k) { return cube_of(corners[k], box.min, side); };
      return cube(0) != cube(1) && cube(1) != cube(2) && cube(2) != cube(0);
    });
    (static_cast<double>(left) > share * static_cast<double>(sample.size()) ? fine : coarse) = side;
  }
  return coarse;
}

/// For each vertex its cube, or a number of its own where it must stay.
std::vector<std::uint32_t> keys_of(const DensePart& part, const Box& box, float side) {
  constexpr std::uint32_t alone = 1U << 31;
  const std::vector<std::uint32_t>& indices = part.primitive->indices;
  // Around an inner vertex, each neighbour comes once before it and once after it.
  std::vector<std::uint32_t> keys(part.posed.size());
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const std::uint32_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
    keys[a] += b - c, keys[b] += c - a, keys[c] += a - b;
  }
  for (std::uint32_t v = 0; v < keys.size(); ++v) {
    const vec3 position = part.posed[v];
    const bool is_extreme = glm::any(glm::equal(position, box.min)) || glm::any(glm::equal(position, box.max));
    keys[v] = keys[v] != 0 || is_extreme ? alone | v : cube_of(position, box.min, side);
  }
  return keys;
}

/// For each vertex, the one that stands for its cluster.
std::vector<std::uint32_t> leaders_of(const Primitive& primitive, std::vector<std::uint32_t> keys) {
  DisjointSets clusters(keys.size());
  const std::vector<std::uint32_t>& indices = primitive.indices;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    for (std::size_t k = 0; k < 3; ++k) {
      // An inner edge is met from both ends.
      const std::uint32_t from = indices[i + k], to = indices[i + (k + 1) % 3];
      if (from > to && keys[from] == keys[to]) clusters.join(from, to);
    }
  }
  for (std::uint32_t v = 0; v < keys.size(); ++v) keys[v] = clusters.leader(v);
  return keys;
}

/// The mean of the faces around each vertex.
std::vector<vec3> face_means_of(const Primitive& primitive) {
  std::vector<vec3> sums(primitive.positions.size(), vec3(0));
  for (std::span corners(primitive.indices); !corners.empty(); corners = corners.subspan(3)) {
    const vec3 origin = primitive.positions[corners[0]];
    const vec3 span = glm::cross(primitive.positions[corners[1]] - origin, primitive.positions[corners[2]] - origin);
    for (const std::uint32_t vertex : corners.first(3)) sums[vertex] += span;
  }
  for (vec3& sum : sums) sum = normalize_or(sum, vec3(0));
  return sums;
}

void merge_clusters(Primitive& primitive, std::vector<std::uint32_t> leaders) {
  constexpr float least_agreement = 0.75F;
  std::vector<std::uint32_t> numbers(leaders.size()), counts;
  for (std::uint32_t v = 0; v < leaders.size(); ++v) {
    if (leaders[v] == v) numbers[v] = counts.size(), counts.push_back(0);
  }
  for (std::uint32_t v = 0; v < leaders.size(); ++v) ++counts[numbers[v] = numbers[leaders[v]]];
  // Summed from the leader's value, which keeps the precision of a model far from its origin.
  const auto mean_offsets = [&]<class Value>(const std::vector<Value>& values) {
    std::vector<Value> sums(values.empty() ? 0 : counts.size(), Value(0));
    for (std::size_t v = 0; v < values.size(); ++v) sums[numbers[v]] += values[v] - values[leaders[v]];
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] /= static_cast<float>(counts[i]);
    return sums;
  };
  const std::vector<vec3> turns = mean_offsets(primitive.normals);
  for (std::uint32_t v = 0; v < primitive.normals.size(); ++v) {
    const vec3 mean = primitive.normals[leaders[v]] + turns[numbers[v]];
    if (glm::dot(mean, mean) < least_agreement * least_agreement) leaders[v] = v;
  }
  const auto average = [&](auto& values) {
    const auto offsets = mean_offsets(values);
    for (std::size_t v = 0; v < values.size(); ++v) {
      if (leaders[v] == v) values[v] += offsets[numbers[v]];
    }
  };
  average(primitive.positions), average(primitive.normals), average(primitive.colors);
  std::ranges::for_each(primitive.uvs, average);

  std::vector<std::uint32_t> kept;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const std::uint32_t a = leaders[primitive.indices[i]], b = leaders[primitive.indices[i + 1]],
                        c = leaders[primitive.indices[i + 2]];
    if (a != b && b != c && c != a) kept.insert(kept.end(), {a, b, c});
  }
  primitive.indices = std::move(kept);
  drop_unused_vertices(primitive);
  for (vec3& normal : primitive.normals) normal = normalize_or(normal, {0, 1, 0});
}

}  // namespace

void cluster_dense_parts(Model& model, std::size_t wanted, const Host& host) {
  constexpr std::size_t least_dense = 2000;
  const std::vector<mat4> pose = fullest_pose(model);
  std::vector<DensePart> parts;
  std::size_t triangles = 0;
  Box box;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for (Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      std::vector<vec3> posed = posed_positions(model, node, primitive, pose);
      for (const vec3 position : posed) box.add(position);
      if (primitive.indices.size() / 3 < least_dense) continue;
      triangles += primitive.indices.size() / 3;
      parts.push_back({&primitive, std::move(posed)});
    }
  }
  if (triangles <= wanted || !std::isnormal(box.diagonal() * 1e-6F)) return;
  const float side = side_for(parts, triangles, box, static_cast<double>(wanted) / static_cast<double>(triangles));
  host.for_each(parts.size(), [&](std::size_t i) {
    std::vector<std::uint32_t> keys = keys_of(parts[i], box, side);
    parts[i].posed = std::vector<vec3>();
    Primitive& primitive = *parts[i].primitive;
    const bool lacks_normals = primitive.normals.empty();
    host.both([&] { keys = leaders_of(primitive, std::move(keys)); },
              [&] {
                if (lacks_normals) primitive.normals = face_means_of(primitive);
              });
    merge_clusters(primitive, std::move(keys));
    if (lacks_normals) primitive.normals.clear();
  });
}

}  // namespace gg::fit
