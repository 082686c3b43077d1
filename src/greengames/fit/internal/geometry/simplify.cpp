// All meshes are simplified as one `Soup`, by meshoptimizer's edge collapse, so that triangles go wherever the error is
// least. To reach a count there are three tries, each taken only if the one before fails or does much worse: with UV
// seams protected, then across them, then by clustering vertices, which ignores topology. The error that is reported is
// not the simplifier's estimate, but is measured against the source in poses of its clips, and under its strongest
// morph targets.

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>

#include "greengames/fit/internal/geometry/soup.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/measure/vertex_record.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/morphs.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

constexpr float any_error = std::numeric_limits<float>::max();

struct Attempt : SoupMesh {
  float error = 0;  ///< As a fraction of the model's size.
};

/// The vertices that remain move to where they best stand for those that went.
Attempt collapse_edges(const Soup& soup, std::size_t triangles, float error, std::span<const std::uint8_t> locks) {
  Attempt attempt{soup.mesh};
  const std::size_t width = soup.attribute_weights.size();
  attempt.indices.resize(meshopt_simplifyWithUpdate(
      attempt.indices.data(), attempt.indices.size(), &attempt.positions[0].x, attempt.positions.size(), sizeof(vec3),
      attempt.attributes.data(), width * sizeof(float), soup.attribute_weights.data(), width, locks.data(),
      3 * triangles, error, meshopt_SimplifyPermissive | meshopt_SimplifyPrune, &attempt.error));
  attempt.indices.shrink_to_fit();
  return attempt;
}

/// Merges vertices by cells of a grid, whatever the topology, which always reaches the count.
Attempt cluster_vertices(const Soup& soup, std::size_t triangles) {
  Attempt attempt{soup.mesh};
  attempt.indices.resize(meshopt_simplifySloppy(
      attempt.indices.data(), soup.mesh.indices.data(), attempt.indices.size(), &attempt.positions[0].x,
      attempt.positions.size(), sizeof(vec3), nullptr, 3 * triangles, any_error, &attempt.error));
  return attempt;
}

Attempt escalate(const Soup& soup, std::size_t triangles) {
  constexpr float harmless_error = 0.005F;
  const auto reached = [&](const Attempt& attempt) {
    return !attempt.indices.empty() && attempt.indices.size() <= 3 * triangles;
  };
  const auto fills = [&](const Attempt& attempt) {
    return reached(attempt) && 2 * attempt.indices.size() >= 3 * triangles;
  };
  if (soup.mesh.indices.size() <= 3 * triangles) return {soup.mesh};
  Attempt careful = collapse_edges(soup, triangles, any_error, soup.locks(true));
  if (reached(careful) && careful.error <= harmless_error) return careful;
  Attempt across_seams = collapse_edges(soup, triangles, any_error, soup.locks(false));
  across_seams.attributes = soup.mesh.attributes;  // A blend of UVs from two charts points at neither.
  if (fills(careful) && (!fills(across_seams) || careful.error <= 2 * across_seams.error)) return careful;
  if (fills(across_seams)) return across_seams;
  // Pruning takes parts of equal size all at once, and may leave far less than was asked for.
  Attempt clustered = cluster_vertices(soup, triangles);
  return reached(across_seams) && across_seams.indices.size() >= clustered.indices.size() ? across_seams : clustered;
}

bool is_flat_shaded(const Primitive& primitive) {
  // Neighbours on a dense smooth surface have nearly equal normals too, but they share their vertices.
  if (primitive.positions.size() * 3 <= primitive.indices.size()) return false;
  for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
    const auto normal = [&](int k) { return primitive.normals[primitive.indices[i + k]]; };
    const auto edge = [&](int k) {
      return primitive.positions[primitive.indices[i + k]] - primitive.positions[primitive.indices[i]];
    };
    const bool smooth = std::min(glm::dot(normal(0), normal(1)), glm::dot(normal(0), normal(2))) < 0.99999F;
    if (smooth && glm::cross(edge(1), edge(2)) != vec3(0)) return false;
  }
  return true;
}

void drop_directions(Primitive& primitive) {
  primitive.normals.clear();
  primitive.tangents.clear();
  for (Morph& morph : primitive.morphs) morph.normals.clear(), morph.tangents.clear();
}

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

/// `choose` gives the triangles to keep.
void simplify(Model& model, Job& job, const auto& choose) {
  constexpr std::size_t measured_vertices = 30'000, measured_moments = 48;
  constexpr float crease_degrees = 40;
  const std::size_t before = count_triangles(model);
  const VertexRecord record(model, measured_vertices, measured_moments);
  std::vector<std::pair<std::size_t, VertexRecord>> morphed;
  for (const std::size_t target : strongest_morphs(model)) {
    morphed.emplace_back(target, VertexRecord(shape_under_morph(model, target), measured_vertices, 0));
  }

  // Flat shading makes every edge a seam, so it is taken off, and put back afterwards.
  const std::vector<Primitive*> primitives = all_primitives(model);
  job.host.for_each(primitives.size(), [&](std::size_t i) {
    if (is_flat_shaded(*primitives[i])) drop_directions(*primitives[i]);
    weld(*primitives[i]);
  });
  if (const Soup soup(model); !soup.mesh.indices.empty()) soup.store(choose(soup));
  const bool facets_were_tiny = count_triangles(model) * 4 < before;
  for (Primitive* primitive : primitives) {
    weld(*primitive);
    if (primitive->normals.empty()) make_normals(*primitive, facets_were_tiny ? crease_degrees : 0);
  }
  drop_empty_meshes(model);

  if (const std::size_t after = count_triangles(model); after < before) {
    float error = record.distance_to(model, job.host);
    for (const auto& [target, source] : morphed)
      error = std::max(error, source.distance_to(shape_under_morph(model, target), job.host));
    job.record(Simplified{{before, after}}, error);
  }
}

}  // namespace

void simplify_to_count(Model& model, std::size_t most, Job& job) {
  unshare_meshes(model, [](const Node&) { return true; });
  simplify(model, job, [&](const Soup& soup) { return escalate(soup, most); });
}

void simplify_to_error(Model& model, float tolerance, Job& job) {
  simplify(model, job, [&](const Soup& soup) { return collapse_edges(soup, 0, tolerance, soup.locks(true)); });
}

}  // namespace gg::fit
