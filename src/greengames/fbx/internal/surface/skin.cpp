#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fbx/internal/surface/surface.hpp"

namespace gg::fbx {
namespace {

std::optional<dmat4> read_matrix(const Record& record) {
  const std::vector<double> numbers = read_array<double>(record);
  if (numbers.empty()) return std::nullopt;
  if (numbers.size() != 16) refuse_damaged("a skin's bind matrix has " + counted(numbers.size(), "number"));
  return glm::make_mat4(numbers.data());
}

/// In a file, `Transform` already leads from the mesh to the bone as they were bound. `TransformLink` is where the
/// bone was then.
dmat4 inverse_bind(const NodeTree& scene, const Record& cluster, int bone, int node) {
  if (const auto mesh_to_bone = read_matrix(cluster["Transform"]))
    return scene.convert_relative(*mesh_to_bone, node, bone);
  const auto bound = read_matrix(cluster["TransformLink"]);
  return glm::inverse(bound ? scene.convert_world(*bound, bone) : scene.rest_world(bone)) * scene.rest_world(node);
}

std::vector<float> read_dual_shares(const Record& skin, std::size_t point_count) {
  const std::string_view type = skin["SkinningType"].value().text();
  if (type != "Blend") return std::vector<float>(type == "DualQuaternion" ? point_count : 0, 1);
  const std::vector<std::int32_t> points = read_array<std::int32_t>(skin["Indexes"]);
  const std::vector<float> blends = read_array<float>(skin["BlendWeights"]);
  std::vector<float> shares;
  for (std::size_t i = 0; i < blends.size(); ++i) {
    const std::size_t point = i < points.size() ? points[i] : i;
    if (point >= point_count || !(blends[i] > 0)) continue;
    shares.resize(point_count);
    shares[point] = std::min(blends[i], 1.F);
  }
  return shares;
}

struct PointWeight {
  std::uint32_t point;
  float weight;
  std::uint16_t joint;
};

/// Gives each point that has more than four weights the rest of them, up to 32 in all.
void add_further_influences(const ObjectGraph& document, std::vector<PointWeight> all, Binding& binding) {
  constexpr std::size_t most_influences = 32;
  std::vector<std::uint32_t> counts(binding.points.size());
  for (const PointWeight& entry : all) ++counts[entry.point];
  std::erase_if(all, [&](const PointWeight& entry) { return counts[entry.point] <= 4; });
  std::ranges::sort(all, {},
                    [](const PointWeight& entry) { return std::tuple(entry.point, -entry.weight, entry.joint); });
  for (std::size_t start = 0; start < all.size(); start += counts[all[start].point]) {
    const std::uint32_t point = all[start].point;
    const auto kept = std::span(all).subspan(start, std::min<std::size_t>(counts[point], most_influences));
    float total = 0;
    for (const PointWeight& entry : kept) total += entry.weight;
    binding.points[point] = {};
    for (std::size_t rank = 0; rank < kept.size(); ++rank) {
      if (rank / 4 > binding.further.size()) {
        document.spend(binding.points.size());
        binding.further.emplace_back(binding.points.size());
      }
      Influences& set = rank < 4 ? binding.points[point] : binding.further[rank / 4 - 1][point];
      set.add(kept[rank].joint, kept[rank].weight / total);
    }
    binding.points[point].normalize();
  }
}

}  // namespace

Binding read_binding(const ObjectGraph& document, const NodeTree& scene, int node, int geometry,
                     std::size_t point_count, bool whole) {
  const int deformer = document.source(geometry, Kind::deformer, "Skin");
  if (deformer == none) return {};
  const std::vector<int> clusters = document.sources(deformer, Kind::deformer, "Cluster");
  check_limit(clusters.size(), most_clusters, "bones in a skin");
  document.spend(clusters.size() + point_count);

  Binding binding{.points = std::vector<Influences>(point_count),
                  .dual_shares = read_dual_shares(document.record(deformer), point_count)};
  std::vector<PointWeight> all;
  const auto add_weight = [&](std::size_t point, std::size_t joint, float weight) {
    binding.points[point].add(static_cast<std::uint16_t>(joint), weight);
    if (whole && weight > 0)
      all.push_back({static_cast<std::uint32_t>(point), weight, static_cast<std::uint16_t>(joint)});
  };
  std::vector<float> totals(point_count);
  bool keeps_remainder = false;  // Otherwise a point's weights are scaled to sum to one.
  double handedness = 0;
  for (const int cluster : clusters) {
    const int bone = scene.node_of(document.source(cluster, Kind::model));
    if (bone == none) continue;
    const Record& record = document.record(cluster);
    const std::vector<std::int32_t> points = read_array<std::int32_t>(record["Indexes"]);
    const std::vector<float> weights = read_array<float>(record["Weights"]);
    if (points.size() != weights.size()) {
      refuse_damaged("bone \"" + printable(document.name(scene.nodes()[bone].object)) + "\" has " +
                     counted(weights.size(), "weight") + " for " + counted(points.size(), "vertex", "vertices"));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto point = static_cast<std::size_t>(points[i]);
      binding.stray_weights |= point >= point_count;
      if (point >= point_count) continue;
      add_weight(point, binding.skin.joints.size(), weights[i]);
      totals[point] += weights[i];
    }
    const dmat4 bind = inverse_bind(scene, record, bone, node);
    handedness += glm::sign(glm::determinant(scene.rest_world(bone) * bind)) * static_cast<double>(points.size());
    keeps_remainder |= record["Mode"].value().text() == "Total1";
    binding.skin.joints.push_back(bone);
    binding.skin.inverse_binds.emplace_back(bind);
  }

  const std::size_t own_joint = binding.skin.joints.size();
  std::size_t unweighted = 0, following = 0;
  for (std::size_t point = 0; point < point_count; ++point) {
    Influences& influences = binding.points[point];
    const bool weighted = influences.weights != vec4(0);
    unweighted += weighted ? 0 : 1;
    if (!weighted || (keeps_remainder && totals[point] < 0.999F)) {
      add_weight(point, own_joint, weighted ? 1 - totals[point] : 1);
      ++following;
    }
    influences.normalize();
  }
  if (unweighted == point_count) return {};
  add_further_influences(document, std::move(all), binding);
  if (following > 0) {
    binding.skin.joints.push_back(node);
    binding.skin.inverse_binds.emplace_back(1);
  }
  binding.inside_out = (handedness < 0) != (glm::determinant(scene.rest_world(node)) < 0);
  return binding;
}

}  // namespace gg::fbx
