#include "greengames/fit/internal/measure/vertex_record.hpp"

#include <algorithm>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/model/triangle_tree.hpp"

namespace gg::fit {
namespace {

Primitive every_nth_vertex(const Primitive& primitive, std::size_t stride) {
  Primitive sample;
  for (std::size_t v = 0; v < primitive.positions.size(); v += stride) {
    sample.positions.push_back(primitive.positions[v]);
    if (primitive.weights.empty()) continue;
    sample.joints.push_back(primitive.joints[v]);
    sample.weights.push_back(primitive.weights[v]);
  }
  return sample;
}

}  // namespace

VertexRecord::VertexRecord(const Model& model, std::size_t most_vertices, std::size_t moments)
    : most_vertices_(most_vertices), moments_(moments), poses_(spread_poses(model, moments)), skins_(model.skins) {
  std::size_t vertices = 0;
  for_each_drawn(model, [&](int, const Primitive& primitive) { vertices += primitive.positions.size(); });
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    parts_.push_back({node, model.nodes[node].skin, every_nth_vertex(primitive, vertices / most_vertices + 1)});
  });
}

std::vector<vec3> VertexRecord::positions_at(std::size_t moment) const {
  const std::span<const mat4> world = poses_[moment];
  std::vector<std::vector<mat4>> palettes;
  palettes.reserve(skins_.size());
  for (const Skin& skin : skins_) palettes.push_back(palette_of(skin, world));
  std::vector<vec3> positions;
  for (const Part& part : parts_) {
    positions.append_range(
        skinned_positions(part.vertices, part.skin == none ? world.subspan(part.node, 1) : palettes[part.skin]));
  }
  return positions;
}

float VertexRecord::displacement_in(const Model& changed, const Host& host) const {
  const VertexRecord other(changed, most_vertices_, moments_);
  std::vector<float> squares(poses_.size());
  host.for_each(squares.size(), [&](std::size_t moment) {
    const std::vector<vec3> before = positions_at(moment), after = other.positions_at(moment);
    float worst = 0;
    for (std::size_t v = 0; v < before.size(); ++v) {
      const vec3 moved = after.at(v) - before[v];
      worst = std::max(worst, glm::dot(moved, moved));
    }
    squares[moment] = worst;
  });
  return std::sqrt(std::ranges::max(squares));
}

// Only the farthest point matters, so each search ends at any triangle within the farthest distance so far. It starts
// at the point's triangle of the moment before, or at first at its neighbour's, which nearly always is one.
float VertexRecord::distance_to(const Model& changed, const Host& host) const {
  const VertexRecord other(changed, std::numeric_limits<std::size_t>::max(), moments_);
  std::vector<glm::uvec3> triangles;
  std::uint32_t base = 0;
  for_each_drawn(changed, [&](int, const Primitive& primitive) {
    const auto& indices = primitive.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3)
      triangles.push_back(base + glm::uvec3(indices[i], indices[i + 1], indices[i + 2]));
    base += primitive.positions.size();
  });
  if (triangles.empty()) return std::numeric_limits<float>::infinity();

  std::vector<vec3> vertices = other.positions_at(0);
  TriangleTree tree(triangles, vertices, host);
  std::vector<std::uint32_t> near_triangles;
  float farthest = 0;
  for (std::size_t moment = 0; moment < poses_.size(); ++moment) {
    host.check_cancelled();
    const std::vector<vec3> points = positions_at(moment);
    near_triangles.resize(points.size());
    if (moment > 0) tree.refit(vertices = other.positions_at(moment));
    for (std::size_t v = 0; v < points.size(); ++v) {
      if (moment == 0 && v > 0) near_triangles[v] = near_triangles[v - 1];
      farthest = std::max(farthest, tree.distance(points[v], farthest, near_triangles[v]));
    }
  }
  return farthest;
}

}  // namespace gg::fit
