#include "greengames/anim/extent.hpp"
#include "greengames/anim/internal/influences.hpp"
#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

/// The deepest node that carries more than half of the vertices, or `none`.
int body_node(const Model& model) {
  std::vector<double> carried(model.nodes.size());
  double total = 0;
  for_each_influence(model, [&](int node, const mat4&, vec3, float weight) {
    carried[node] += weight;
    total += weight;
  });
  for (int node = static_cast<int>(carried.size()) - 1; node >= 0; --node) {
    if (carried[node] > total / 2) return node;
    if (model.nodes[node].parent != none) carried[model.nodes[node].parent] += carried[node];
  }
  return none;
}

}  // namespace

vec3 horizontal_travel(const Model& model, const Clip& clip) {
  const std::vector<Transform> start = local_pose(model, &clip, 0), end = local_pose(model, &clip, clip.seconds);
  // Only translations count, each seen through its ancestors as they stand at the start.
  vec3 travel(0);
  for (int node = body_node(model); node != none; node = model.nodes[node].parent) {
    travel = mat3(to_matrix(start[node])) * travel + (end[node].translation - start[node].translation);
  }
  return {travel.x, 0, travel.z};
}

}  // namespace gg::anim
