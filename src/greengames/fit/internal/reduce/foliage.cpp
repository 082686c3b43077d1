// Foliage is many small, separate, open pieces that face every way, and make up much of a primitive. Panes, tiles and
// signs are small and open too, but face few ways. The leaves are put in the order of a curve that fills space, and
// every so many is kept, so that the rest stay evenly spread. Each then grows about its middle, and is pushed back into
// the primitive's box.

#include "greengames/fit/internal/reduce/foliage.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>

#include "greengames/model/disjoint_sets.hpp"
#include "greengames/model/weld.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t least_leaves = 40, most_leaf_triangles = 12;

struct Leaf {
  std::vector<std::uint32_t> faces;
  vec3 span{0};  ///< The sum of its faces' normals, each times twice its area.
  float area = 0;
  Box box;
};

vec3 span_of(const Primitive& primitive, std::size_t face) {
  const auto point = [&](std::size_t k) { return primitive.positions[primitive.indices[3 * face + k]]; };
  return glm::cross(point(1) - point(0), point(2) - point(0));
}

/// The small open pieces of a primitive.
std::vector<Leaf> leaves_of(const Primitive& primitive) {
  const std::vector<std::uint32_t> places = first_at_position(primitive.positions);
  const auto place_of = [&](std::size_t corner) { return places[primitive.indices[corner]]; };
  DisjointSets pieces(places.size());
  for (std::size_t corner = 0; corner < primitive.indices.size(); ++corner)
    pieces.join(place_of(corner), place_of(corner / 3 * 3));
  std::vector<std::uint32_t> sizes(places.size()), numbers(places.size(), ~0U);
  for (std::size_t corner = 0; corner < primitive.indices.size(); corner += 3) ++sizes[pieces.leader(place_of(corner))];
  std::vector<Leaf> leaves;
  for (std::uint32_t face = 0; face < primitive.indices.size() / 3; ++face) {
    const std::uint32_t piece = pieces.leader(place_of(std::size_t{3} * face));
    if (sizes[piece] > most_leaf_triangles) continue;
    if (numbers[piece] == ~0U) numbers[piece] = leaves.size(), leaves.emplace_back();
    Leaf& leaf = leaves[numbers[piece]];
    const vec3 span = span_of(primitive, face);
    leaf.faces.push_back(face);
    leaf.span +=
        glm::dot(span, leaf.span) < -0.9F * glm::length(span) * glm::length(leaf.span) ? -span : span;  // Its back.
    leaf.area += glm::length(span) / 2;
    for (std::size_t k = 0; k < 3; ++k) leaf.box.add(primitive.positions[primitive.indices[std::size_t{3} * face + k]]);
  }
  std::erase_if(leaves, [](const Leaf& leaf) { return !(glm::length(leaf.span) > leaf.area); });
  return leaves;
}

struct Amount {
  float area = 0;
  std::size_t triangles = 0;
};

Amount amount_of(std::span<const Leaf> leaves) {
  Amount amount;
  for (const Leaf& leaf : leaves) amount.area += leaf.area, amount.triangles += leaf.faces.size();
  return amount;
}

bool are_foliage(std::span<const Leaf> leaves, const Primitive& primitive) {
  constexpr float least_share = 0.3F;
  if (leaves.size() < least_leaves) return false;
  std::map<std::array<int, 3>, std::size_t> ways;
  for (const Leaf& leaf : leaves) {
    const glm::ivec3 way = glm::round(glm::abs(glm::normalize(leaf.span)) * 6.F);
    ++ways[{way.x, way.y, way.z}];
  }
  const double whole = area_of(primitive.indices, primitive.positions);
  return amount_of(leaves).area >= least_share * whole &&
         std::ranges::all_of(ways, [&](const auto& way) { return 5 * way.second <= leaves.size(); });
}

void grow(Primitive& primitive, const Leaf& leaf, float growth, const Box& room) {
  constexpr float spared = 1000;
  const vec3 half = glm::min(leaf.box.size() * growth, room.size()) / 2.F;
  const vec3 middle = glm::min(glm::max(leaf.box.centre(), room.min + half), room.max - half);
  std::set<std::uint32_t> vertices;
  for (const std::size_t face : leaf.faces) vertices.insert_range(std::span(primitive.indices).subspan(3 * face, 3));
  for (const std::uint32_t vertex : vertices) {
    vec3& position = primitive.positions[vertex];
    position = glm::clamp(middle + (position - leaf.box.centre()) * growth, room.min, room.max);
    primitive.named_attributes.back().values[vertex].w = spared;
  }
}

/// Keeps about `share` of the leaves, with those that touch the primitive's box. Gives how many.
std::size_t thin(Primitive& primitive, std::span<const Leaf> leaves, float share) {
  constexpr float most_growth = 8;
  Box room;
  for (const vec3 position : primitive.positions) room.add(position);
  std::vector<vec3> middles;
  for (const Leaf& leaf : leaves) middles.push_back(leaf.box.centre());
  std::vector<std::uint32_t> ranks(leaves.size());
  meshopt_spatialSortRemap(ranks.data(), &middles[0].x, middles.size(), sizeof(vec3));

  std::vector<const Leaf*> kept;
  std::vector<bool> gone(primitive.indices.size() / 3);
  float area = 0;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    const bool is_due = std::floor((ranks[i] + 1.) * share) > std::floor(1. * ranks[i] * share);
    const bool holds_box =
        glm::any(glm::equal(leaves[i].box.min, room.min)) || glm::any(glm::equal(leaves[i].box.max, room.max));
    if (is_due || (holds_box && kept.size() < 2 * share * static_cast<float>(leaves.size()))) {
      kept.push_back(&leaves[i]);
      area += leaves[i].area;
    } else {
      for (const std::uint32_t face : leaves[i].faces) gone[face] = true;
    }
  }
  const float growth = std::min(std::sqrt(amount_of(leaves).area / area), most_growth);
  for (const Leaf* leaf : kept) grow(primitive, *leaf, growth, room);
  std::vector<std::uint32_t> indices;
  for (std::size_t corner = 0; corner < primitive.indices.size(); ++corner) {
    if (!gone[corner / 3]) indices.push_back(primitive.indices[corner]);
  }
  primitive.indices = std::move(indices);
  drop_unused_vertices(primitive);
  return kept.size();
}

}  // namespace

bool is_foliage(const Primitive& primitive) { return are_foliage(leaves_of(primitive), primitive); }

std::optional<ThinnedFoliage> thin_foliage(Model& model, const Model& simplified) {
  constexpr float enough_cover = 0.75F, margin = 0.97F, fewest_kept = 8;
  ThinnedFoliage thinned{};
  for (std::size_t node = 0; node < model.nodes.size(); ++node) {
    if (model.nodes[node].mesh == none || simplified.nodes[node].mesh == none) continue;
    for (Primitive& primitive : model.meshes[model.nodes[node].mesh].primitives) {
      const std::vector<Leaf> leaves = leaves_of(primitive);
      const std::vector<Primitive>& after = simplified.meshes[simplified.nodes[node].mesh].primitives;
      const auto same = std::ranges::find(after, primitive.material, &Primitive::material);
      if (same == after.end() || !primitive.morphs.empty() || !are_foliage(leaves, primitive)) continue;
      const Amount had = amount_of(leaves), left = amount_of(leaves_of(*same));
      const float share = margin * static_cast<float>(left.triangles) / static_cast<float>(had.triangles);
      if (left.area >= enough_cover * had.area || share >= 1 || share * static_cast<float>(leaves.size()) < fewest_kept)
        continue;
      thinned.leaves.before += leaves.size();
      thinned.leaves.after += thin(primitive, leaves, share);
    }
  }
  return thinned.leaves.before > 0 ? std::optional(thinned) : std::nullopt;
}

}  // namespace gg::fit
