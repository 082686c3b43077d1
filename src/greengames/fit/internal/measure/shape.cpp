#include "greengames/fit/internal/measure/shape.hpp"

#include <algorithm>

#include "greengames/fit/internal/measure/triangle_tree.hpp"

namespace gg::fit {
namespace {

void for_each_drawn(const Model& model, const auto& visit) {
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for (const Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) visit(node, primitive);
  }
}

std::size_t stride_for(const Model& model, std::size_t most_vertices) {
  std::size_t vertices = 0;
  for_each_drawn(model, [&](int, const Primitive& primitive) { vertices += primitive.positions.size(); });
  return vertices / most_vertices + 1;
}

Primitive every_nth_vertex(const Primitive& primitive, std::size_t stride) {
  Primitive sample;
  for (std::size_t v = 0; v < primitive.positions.size(); v += stride) {
    sample.positions.push_back(primitive.positions[v]);
    if (primitive.weights.empty()) continue;
    sample.joints.push_back(primitive.joints[v]);
    sample.weights.push_back(primitive.weights[v]);
  }
  sample.normals.resize(sample.positions.size(), vec3(0, 1, 0));
  return sample;
}

}  // namespace

Shape::Shape(const Model& model, std::size_t most_vertices, std::size_t moments)
    : Shape(model, stride_for(model, most_vertices), spread_moments(model, moments)) {}

Shape::Shape(const Model& model, std::size_t stride, std::vector<Moment> moments)
    : stride_(stride),
      moments_(std::move(moments)),
      poses_(poses_at(model, moments_)),
      bindings_(model.skins.begin(), model.skins.end()) {
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    parts_.push_back({node, model.nodes[node].skin, anim::SkinnedMesh(every_nth_vertex(primitive, stride))});
    size_ += parts_.back().mesh.size();
  });
}

void Shape::place(std::size_t moment, std::vector<vec3>& positions) const {
  positions.resize(size_);
  std::vector<std::vector<anim::Affine>> palettes;
  for (const anim::Binding& binding : bindings_)
    anim::to_palette(binding, poses_[moment], palettes.emplace_back(binding.size()));
  std::span rest(positions);
  for (const Part& part : parts_) {
    const std::span<const anim::Affine> palette =
        part.skin == none ? std::span(&poses_[moment][part.node], 1) : palettes[part.skin];
    anim::skin_vertices(part.mesh, palette, rest.first(part.mesh.size()));
    rest = rest.subspan(part.mesh.size());
  }
}

float Shape::displacement_in(const Model& changed) const {
  const Shape other(changed, stride_, moments_);
  std::vector<vec3> before, after;
  float farthest = 0;
  for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
    place(moment, before);
    other.place(moment, after);
    for (std::size_t v = 0; v < size_; ++v) farthest = std::max(farthest, glm::distance(before[v], after.at(v)));
  }
  return farthest;
}

float Shape::distance_to(const Model& changed) const {
  const Shape other(changed, 1, moments_);
  std::vector<glm::uvec3> triangles;
  std::uint32_t base = 0;
  for_each_drawn(changed, [&](int, const Primitive& primitive) {
    const auto& indices = primitive.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3)
      triangles.push_back(base + glm::uvec3(indices[i], indices[i + 1], indices[i + 2]));
    base += primitive.positions.size();
  });
  if (triangles.empty()) return std::numeric_limits<float>::infinity();

  std::vector<vec3> points, vertices;
  other.place(0, vertices);
  TriangleTree tree(std::move(triangles), vertices);
  std::vector<std::uint32_t> near_triangles(size_);
  float farthest = 0;
  for (std::size_t moment = 0; moment < moments_.size(); ++moment) {
    place(moment, points);
    other.place(moment, vertices);
    tree.refit(vertices);
    for (std::size_t v = 0; v < size_; ++v) {
      if (moment == 0 && v > 0) near_triangles[v] = near_triangles[v - 1];
      farthest = std::max(farthest, tree.distance(points[v], farthest, near_triangles[v]));
    }
  }
  return farthest;
}

}  // namespace gg::fit
