#include "greengames/fit/internal/measure/simplification_record.hpp"

#include <algorithm>
#include <numeric>

#include "greengames/model/morphs.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t measured_vertices = 30'000, measured_moments = 48;

/// The numbers of the few morph targets that move some vertex farthest.
std::vector<std::size_t> strongest_morphs(Model& model) {
  constexpr std::size_t most = 4;
  std::vector<float> reaches;
  for (const Primitive* primitive : all_primitives(model)) {
    reaches.resize(std::max(reaches.size(), primitive->morphs.size()));
    for (std::size_t i = 0; i < primitive->morphs.size(); ++i) {
      for (const vec3 added : primitive->morphs[i].positions) reaches[i] = std::max(reaches[i], glm::dot(added, added));
    }
  }
  std::vector<std::size_t> order(reaches.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return reaches[i]; });
  order.resize(std::min(order.size(), most));
  return order;
}

/// The bare shape at rest, with that target of each mesh at full weight.
Model shape_under_morph(const Model& model, std::size_t target) {
  Model shape{.nodes = model.nodes, .skins = model.skins};
  for (const Mesh& mesh : model.meshes) {
    std::vector<Primitive>& primitives = shape.meshes.emplace_back().primitives;
    for (const Primitive& from : mesh.primitives) {
      primitives.push_back(
          {.positions = from.positions, .joints = from.joints, .weights = from.weights, .indices = from.indices});
      if (target < from.morphs.size()) add_morph(primitives.back(), from.morphs[target], 1);
    }
  }
  return shape;
}

}  // namespace

SimplificationRecord::SimplificationRecord(Model& model)
    : triangles_(count_triangles(model)), posed_(model, measured_vertices, measured_moments) {
  for (const std::size_t target : strongest_morphs(model))
    morphed_.emplace_back(target, VertexRecord(shape_under_morph(model, target), measured_vertices, 0));
}

void SimplificationRecord::report(const Model& simplified, Job& job) const {
  const std::size_t after = count_triangles(simplified);
  if (after >= triangles_) return;
  float error = posed_.distance_to(simplified, job.host);
  for (const auto& [target, source] : morphed_)
    error = std::max(error, source.distance_to(shape_under_morph(simplified, target), job.host));
  job.record(Simplified{{triangles_, after}}, error);
}

}  // namespace gg::fit
