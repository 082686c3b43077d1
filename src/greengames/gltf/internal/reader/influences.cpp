#include "greengames/model/influences.hpp"

#include "greengames/gltf/internal/reader/vertices.hpp"

namespace gg::gltf {
namespace {

using InfluenceSet = FurtherInfluences;

std::vector<InfluenceSet> read_influence_sets(const GltfFile& document, const Vertices& vertices) {
  constexpr std::size_t most_sets = 64;
  std::vector<InfluenceSet> sets;
  while (sets.size() < most_sets) {
    const std::string number = std::to_string(sets.size()), joints = "JOINTS_" + number, weights = "WEIGHTS_" + number;
    if (!vertices.has(joints) || !vertices.has(weights)) break;
    InfluenceSet& set = sets.emplace_back();
    set.weights = vertices.read<vec4>(vertices.attribute(weights), 1);
    set.joints.reserve(set.weights.size());
    for (const vec4& four : vertices.read<vec4>(vertices.attribute(joints), 1)) {
      if (four != glm::clamp(four, 0.F, full_code<std::uint16_t>))
        document.refuse("a vertex has an impossible joint number");
      set.joints.emplace_back(four);
    }
  }
  return sets;
}

void put_strongest_four_first(std::vector<InfluenceSet>& sets, std::size_t vertex) {
  Influences influences{sets[0].joints[vertex], sets[0].weights[vertex]};
  for (const InfluenceSet& set : std::span(sets).subspan(1)) {
    for (int k = 0; k < 4; ++k) influences.add(set.joints[vertex][k], set.weights[vertex][k]);
  }
  sets[0].joints[vertex] = influences.joints;
  sets[0].weights[vertex] = influences.weights;
}

struct Share {
  std::uint16_t joint;
  float weight;
};

/// Deals a vertex's joints out again, each once, the strongest first and summing to one. `shares` is scratch space.
void sort_influences(std::vector<InfluenceSet>& sets, std::size_t vertex, std::vector<Share>& shares) {
  shares.clear();
  float sum = 0;
  for (const InfluenceSet& set : sets) {
    for (int k = 0; k < 4; ++k) {
      const Share share{set.joints[vertex][k], set.weights[vertex][k]};
      if (!(share.weight > 0) || !std::isfinite(sum + share.weight)) continue;
      sum += share.weight;
      const auto same = std::ranges::find(shares, share.joint, &Share::joint);
      same == shares.end() ? shares.push_back(share) : void(same->weight += share.weight);
    }
  }
  if (shares.empty()) shares.push_back({sets[0].joints[vertex].x, sum = 1});
  std::ranges::sort(shares, {}, [](const Share& share) { return std::pair(-share.weight, share.joint); });
  shares.resize(4 * sets.size());
  for (int i = 0; i < std::ssize(shares); ++i) {
    sets[i / 4].joints[vertex][i % 4] = shares[i].joint;
    sets[i / 4].weights[vertex][i % 4] = shares[i].weight / sum;
  }
}

}  // namespace

void read_influences(const GltfFile& document, const Vertices& vertices, Primitive& primitive) {
  std::vector<InfluenceSet> sets = read_influence_sets(document, vertices);
  if (sets.empty()) return;
  std::vector<Share> shares;
  for (std::size_t v = 0; sets.size() > 1 && v < sets[0].joints.size(); ++v) {
    document.is_whole() ? sort_influences(sets, v, shares) : put_strongest_four_first(sets, v);
  }
  primitive.joints = std::move(sets[0].joints);
  primitive.weights = std::move(sets[0].weights);
  if (!document.is_whole()) return;
  for (InfluenceSet& set : std::span(sets).subspan(1)) {
    if (std::ranges::any_of(set.weights, [](const vec4& four) { return four.x > 0; }))
      primitive.further_influences.push_back(std::move(set));
  }
}

}  // namespace gg::gltf
