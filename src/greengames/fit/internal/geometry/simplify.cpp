// All meshes are simplified as one `Soup`, so that triangles go wherever the error is
// least. To reach a count with meshoptimizer there are three tries, each taken only if the one before fails or does
// much worse: with UV seams protected, then across them, then by clustering vertices, which ignores topology. That is
// the quick way. A marked model goes to `collapse_by_attention` instead.

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "greengames/fit/internal/geometry/collapse.hpp"
#include "greengames/fit/internal/geometry/soup.hpp"
#include "greengames/fit/internal/geometry/steps.hpp"
#include "greengames/fit/internal/measure/simplification_record.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/normals.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

constexpr float any_error = std::numeric_limits<float>::max();
constexpr std::size_t any_count = std::numeric_limits<std::size_t>::max();

struct Attempt : SoupMesh {
  float error = 0;  ///< As a fraction of the model's size.
};

/// The vertices that remain move to where they best stand for those that went.
Attempt collapse_edges(const Soup& soup, std::size_t triangles, float error, std::span<const std::uint8_t> locks) {
  Attempt attempt{soup.mesh};
  // How much a unit of each kind of attribute matters beside the model's size.
  constexpr std::array weight_of_kind{0.1F, 1.F, 1.F, 0.5F, 0.3F, 1.F};
  std::vector<float> weights;
  weights.reserve(soup.columns.size());
  for (const Column kind : soup.columns) weights.push_back(weight_of_kind[std::to_underlying(kind)]);
  const std::size_t width = weights.size();
  attempt.indices.resize(meshopt_simplifyWithUpdate(
      attempt.indices.data(), attempt.indices.size(), &attempt.positions[0].x, attempt.positions.size(), sizeof(vec3),
      attempt.attributes.data(), width * sizeof(float), weights.data(), width, locks.data(), 3 * triangles, error,
      meshopt_SimplifyPermissive | meshopt_SimplifyPrune, &attempt.error));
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

void drop_directions(Primitive& primitive) {
  primitive.normals.clear();
  primitive.tangents.clear();
  for (Morph& morph : primitive.morphs) morph.normals.clear(), morph.tangents.clear();
}

/// As a rough scan is, once normals have been made for it. A surface with no seam has half a vertex for each triangle.
bool is_mostly_creases(const Primitive& primitive) {
  return primitive.uvs.empty() && primitive.positions.size() * 5 > primitive.indices.size();
}

/// Gives each face the mean of its corners' normals.
void flatten_faces(Primitive& primitive) {
  gather_vertices(primitive, primitive.indices);
  std::iota(primitive.indices.begin(), primitive.indices.end(), 0U);
  for (std::size_t v = 0; v < primitive.normals.size(); v += 3) {
    const std::span corners(&primitive.normals[v], 3);
    std::ranges::fill(corners, normalize_or(corners[0] + corners[1] + corners[2], corners[0]));
  }
  weld(primitive);
}

/// `choose` gives the triangles to keep. Flat shading makes every edge a seam, so unless `keeps_facets` it is taken
/// off, and put back afterwards. A model of far more than `enough` triangles is first clustered to that many.
void simplify(Model& model, bool keeps_facets, std::size_t enough, const Host& host, const auto& choose) {
  constexpr float crease_degrees = 40, stripped_crease_degrees = 55;
  const std::size_t before = count_triangles(model);
  const std::vector<Primitive*> primitives = all_primitives(model);
  const bool clusters = before / 2 > enough;
  std::vector<std::uint8_t> flat(primitives.size());
  host.for_each(primitives.size(), [&](std::size_t i) {
    const bool is_faceted = clusters && is_mostly_creases(*primitives[i]);
    flat[i] = is_faceted || (!primitives[i]->normals.empty() && is_flat_shaded(*primitives[i])) ? 1 : 0;
    if (flat[i] != 0 && !keeps_facets) drop_directions(*primitives[i]);
    // Clustering needs no more than most vertices to be shared.
    if (!clusters || flat[i] != 0 || primitives[i]->positions.size() * 3 > primitives[i]->indices.size())
      weld(*primitives[i]);
  });
  if (clusters) {
    cluster_dense_parts(model, enough, host);
    host.for_each(primitives.size(), [&](std::size_t i) { weld(*primitives[i]); });
  }
  if (Soup soup(model); !soup.mesh.indices.empty()) soup.store(choose(soup));
  const bool facets_were_tiny = count_triangles(model) * 4 < before;
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    Primitive& primitive = *primitives[i];
    weld(primitive);
    if (primitive.normals.empty()) {
      make_normals(primitive, flat[i] == 0 ? stripped_crease_degrees : facets_were_tiny ? crease_degrees : 0);
    } else if (flat[i] != 0 && !facets_were_tiny) {
      flatten_faces(primitive);
    }
  }
  drop_empty_meshes(model);
}

}  // namespace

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

void simplify_quickly(Model& model, std::size_t most, const Host& host) {
  unshare_meshes(model, [](const Node&) { return true; });
  constexpr std::size_t least_lead = 80'000, most_lead = 200'000;
  simplify(model, false, most + std::clamp(4 * most, least_lead, most_lead), host,
           [&](const Soup& soup) { return escalate(soup, most); });
}

void simplify_marked(Model& model, std::size_t most, const Host& host) {
  simplify(model, true, any_count, host, [&](Soup& soup) {
    soup.take_marks();
    return collapse_by_attention(soup, most, host);
  });
}

void simplify_to_error(Model& model, float tolerance, Job& job) {
  const SimplificationRecord record(model);
  simplify(model, false, any_count, job.host,
           [&](const Soup& soup) { return collapse_edges(soup, 0, tolerance, soup.locks(true)); });
  record.report(model, job);
}

}  // namespace gg::fit
