// The steps that lose nothing come first: dropping unweighted joints, merging and splitting skins, removing nodes that
// no vertex follows, and turning rigid parts into joints of one mesh. If limits are still passed, joints are folded
// into their parents, least visible first. How many must go is not known ahead, since it depends on how the rest splits
// into skins, so ever longer runs of that order are tried on a copy.

#include <algorithm>

#include "greengames/fit/internal/hierarchy/steps.hpp"
#include "greengames/fit/internal/measure/vertex_record.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t measured_vertices = 30'000, measured_moments = 256;

std::size_t excess_nodes(const Model& model, const Job& job) {
  return std::max(gltf::count_written_nodes(model), job.most(Limit::nodes)) - job.most(Limit::nodes);
}

/// Each skin draws a primitive at least.
std::size_t skins_allowed(const Job& job) { return std::min(job.most(Limit::skins), job.most(Limit::primitives)); }

/// The steps that lose nothing. Returns whether they were enough.
bool fit_without_loss(Model& model, Job& job) {
  if (count_joints(model) > job.most(Limit::joints) || model.skins.size() > skins_allowed(job)) {
    drop_unweighted_joints(model);
    merge_skins(model, job.most(Limit::joints));
    if (model.skins.size() > skins_allowed(job))
      merge_skins(model, std::min<std::uint64_t>(std::uint64_t{skins_allowed(job)} * job.most(Limit::joints),
                                                 model.nodes.size()));
    collapse_nodes(model, job.keep, Instances::keep);
    const std::size_t joints = count_joints(model), skins = model.skins.size();
    if (!split_skins(model, job.most(Limit::joints), skins_allowed(job))) return false;
    if (model.skins.size() > skins) {
      job.record(SharedBones{joints, model.skins.size()});
    }
  }
  remove_excess_idle_nodes(model, job);
  return excess_nodes(model, job) == 0;
}

/// Puts every node that does not draw a skinned mesh under a new first node, so that any of them can be folded.
void add_root_to_fold_into(Model& model) {
  add_root(model);
  for (Node& node : model.nodes) {
    if (node.parent == 0 && node.skin != none) node.parent = none;
  }
}

/// Folds as few joints as it takes, trying ever more.
void fold_until_it_fits(Model& model, Job& job) {
  const VertexRecord record(model, measured_vertices, measured_moments);
  bind_to_one_skin(model);
  add_root_to_fold_into(model);
  const std::vector<int> order = folding_order(model, job.keep);
  const std::size_t least = std::min(excess_nodes(model, job), order.size());
  for (std::size_t count = least;; count = std::min(order.size(), count + 1 + (count - least) / 4)) {
    job.host.check_cancelled();
    Model folded = model;
    fold_joints(folded, std::span(order).first(count));
    Model fitted = folded;
    Job further = job.branch();
    if (!fit_without_loss(fitted, further) && count < order.size()) continue;

    std::vector<std::string> names;
    for (const int node : std::span(order).first(count)) names.push_back(model.nodes[node].name);
    job.record(FoldedJoints{names}, record.displacement_in(folded, job.host));
    job.changes.append_range(further.changes);
    model = std::move(fitted);
    return;
  }
}

/// Returns whether there was a rigid part, and another mesh to join it with.
bool join_rigid_parts(Model& model, Job& job) {
  const auto parts =
      std::ranges::count_if(model.nodes, [](const Node& node) { return node.mesh != none && node.skin == none; });
  if (parts == 0 || (parts == 1 && model.meshes.size() <= job.most(Limit::primitives))) return false;
  skin_rigid_parts(model);
  merge_skins(model, job.most(Limit::joints));
  collapse_nodes(model, job.keep, Instances::bake);
  job.record(BoundRigidParts{static_cast<std::uint64_t>(parts)});
  return true;
}

void fit_with_skins(Model& model, Job& job) {
  // One mesh cannot have more primitives than there are materials, which a later step limits.
  const std::size_t most = job.most(Limit::primitives);
  if (model.meshes.size() > most || count_primitives(model) > std::max(most, model.materials.size() + 1))
    join_rigid_parts(model, job);
  if (fit_without_loss(model, job)) return;
  if (excess_nodes(model, job) > 0 && join_rigid_parts(model, job) && fit_without_loss(model, job)) return;
  fold_until_it_fits(model, job);
}

}  // namespace

void remove_excess_idle_nodes(Model& model, Job& job) {
  if (excess_nodes(model, job) == 0) return;
  drop_unweighted_joints(model);
  const std::vector<std::string> names = remove_idle_nodes(model, job.keep, excess_nodes(model, job));
  if (!names.empty()) job.record(RemovedIdleNodes{names});
}

bool has_few_enough_parts(const Model& model, const Job& job) {
  return excess_nodes(model, job) == 0 && count_joints(model) <= job.most(Limit::joints) &&
         model.skins.size() <= job.most(Limit::skins) && model.meshes.size() <= job.most(Limit::primitives);
}

void fit_skeleton(Model& model, Job& job) {
  if (job.most(Limit::skins) > 0 && job.most(Limit::joints) > 0) fit_with_skins(model, job);
  if (has_few_enough_parts(model, job)) return;
  remove_skins(model, job);
  still_until_it_fits(model, job);
}

}  // namespace gg::fit
