// The last resorts, for limits that leave no room for a skin or for every moving part. A skinned mesh becomes a rigid
// one in its rest pose. Moving nodes lose their tracks, those that move their vertices least first, so that they can be
// collapsed; how many must is found by halving, on copies.

#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>
#include <utility>

#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/keys/curve.hpp"
#include "greengames/fit/internal/keys/leverage.hpp"
#include "greengames/fit/internal/measure/vertex_record.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t frozen_vertices_measured = 10'000, frozen_moments_measured = 64;

/// The nodes that clips move, by how far that can take a vertex, least first.
std::vector<int> by_rising_motion(const Model& model) {
  const Leverage leverage(model);
  std::vector<float> motions(model.nodes.size());
  for (const Clip& clip : model.clips) {
    for (const Track& track : clip.tracks) {
      const vec4 rest = get_property(model.nodes[track.node].local, track.property);
      for (const float seconds : track.times) {
        const float away = std::sqrt(squared_difference(track.property, sample(track, seconds), rest));
        motions[track.node] = std::max(motions[track.node], away * leverage.of(track.node, track.property));
      }
    }
  }
  const std::vector<bool> animated = animated_nodes(model);
  std::vector<bool> carries(model.nodes.size());
  for_each_drawn(model, [&](int node, const Primitive&) { carries[node] = true; });
  carries = Tree(model.nodes).with_ancestors(std::move(carries));
  std::vector<int> order;
  for (int node = 0; node < std::ssize(animated); ++node) {
    if (animated[node]) order.push_back(node);
  }
  std::ranges::sort(order, {},
                    [&](int node) { return std::tuple(static_cast<bool>(carries[node]), motions[node], node); });
  return order;
}

Model with_nodes_stilled(Model model, std::span<const int> nodes) {
  std::vector<bool> stilled(model.nodes.size());
  for (const int node : nodes) stilled[node] = true;
  for (Clip& clip : model.clips) std::erase_if(clip.tracks, [&](const Track& track) { return stilled[track.node]; });
  return model;
}

/// Returns whether the nodes and meshes are then few enough.
bool collapse_fully(Model& model, Job& job) {
  remove_excess_idle_nodes(model, job);
  collapse_nodes(model, job.keep, Instances::bake);
  remove_excess_idle_nodes(model, job);
  collapse_nodes(model, job.keep, Instances::bake);  // A stretched node stays while an idle one is below it.
  return has_few_enough_parts(model, job);
}

}  // namespace

void remove_skins(Model& model, Job& job) {
  if (model.skins.empty()) return;
  const VertexRecord record(model, frozen_vertices_measured, frozen_moments_measured);
  const std::vector<mat4> world = invertible_rest_pose(model);
  const std::size_t skins = model.skins.size();
  for (std::size_t index = 0; index < model.nodes.size(); ++index) {
    Node& node = model.nodes[index];
    if (node.skin == none) continue;
    const std::vector<mat4> palette = palette_of(model.skins[std::exchange(node.skin, none)], world);
    const mat4 to_node(glm::inverse(glm::dmat4(world[index])));
    for (Primitive& primitive : model.meshes[node.mesh].primitives) {
      for (std::size_t v = 0; v < primitive.positions.size(); ++v) {
        transform_vertex(primitive, v, to_node * blended_matrix(primitive, v, palette));
      }
      primitive.joints.clear();
      primitive.weights.clear();
    }
  }
  drop_unused(model);
  job.record(RemovedSkins{skins}, record.displacement_in(model, job.host));
}

void still_until_it_fits(Model& model, Job& job) {
  const std::vector<int> order = by_rising_motion(model);
  const auto first = [&](std::size_t count) { return std::span(order).first(count); };
  std::size_t least = 0, enough = order.size();
  while (least < enough) {
    job.host.check_cancelled();
    const std::size_t count = std::midpoint(least, enough);
    Model tried = with_nodes_stilled(model, first(count));
    if (Job trial = job.branch(); collapse_fully(tried, trial)) {
      enough = count;
    } else {
      least = count + 1;
    }
  }
  if (enough > 0) {
    const VertexRecord record(model, frozen_vertices_measured, frozen_moments_measured);
    model = with_nodes_stilled(std::move(model), first(enough));
    StilledNodes report;
    for (const int node : first(enough)) report.nodes.push_back(model.nodes[node].name);
    job.record(std::move(report), record.displacement_in(model, job.host));
  }
  collapse_fully(model, job);
}

}  // namespace gg::fit
