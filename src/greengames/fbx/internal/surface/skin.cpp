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
  if (const auto mesh_to_bone = read_matrix(cluster["Transform"])) return scene.convert_relative(*mesh_to_bone);
  const auto bound = read_matrix(cluster["TransformLink"]);
  return glm::inverse(bound ? scene.convert_world(*bound) : scene.rest_world(bone)) * scene.rest_world(node);
}

bool uses_dual_quaternions(const Record& skin) {
  const std::string_view type = skin["SkinningType"].value().text();
  if (type != "Blend") return type == "DualQuaternion";
  return std::ranges::any_of(read_array<float>(skin["BlendWeights"]), [](float weight) { return weight > 0; });
}

}  // namespace

Binding read_binding(const ObjectGraph& document, const NodeTree& scene, int node, int geometry,
                     std::size_t point_count) {
  const int deformer = document.source(geometry, Kind::deformer, "Skin");
  if (deformer == none) return {};
  const std::vector<int> clusters = document.sources(deformer, Kind::deformer, "Cluster");
  check_limit(clusters.size(), most_clusters, "bones in a skin");
  document.spend(clusters.size() + point_count);

  Binding binding{.points = std::vector<Influences>(point_count),
                  .dual_quaternion = uses_dual_quaternions(document.record(deformer))};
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
      binding.points[point].add(static_cast<std::uint16_t>(binding.skin.joints.size()), weights[i]);
      totals[point] += weights[i];
    }
    const dmat4 bind = inverse_bind(scene, record, bone, node);
    handedness += glm::sign(glm::determinant(scene.rest_world(bone) * bind)) * static_cast<double>(points.size());
    keeps_remainder |= record["Mode"].value().text() == "Total1";
    binding.skin.joints.push_back(bone);
    binding.skin.inverse_binds.emplace_back(bind);
  }

  const auto own_joint = static_cast<std::uint16_t>(binding.skin.joints.size());
  std::size_t unweighted = 0, following = 0;
  for (std::size_t point = 0; point < point_count; ++point) {
    Influences& influences = binding.points[point];
    const bool weighted = influences.weights != vec4(0);
    unweighted += weighted ? 0 : 1;
    if (!weighted || (keeps_remainder && totals[point] < 0.999F)) {
      influences.add(own_joint, weighted ? 1 - totals[point] : 1);
      ++following;
    }
    influences.normalize();
  }
  if (unweighted == point_count) return {};
  if (following > 0) {
    binding.skin.joints.push_back(node);
    binding.skin.inverse_binds.emplace_back(1);
  }
  binding.inside_out = (handedness < 0) != (glm::determinant(scene.rest_world(node)) < 0);
  return binding;
}

}  // namespace gg::fbx
