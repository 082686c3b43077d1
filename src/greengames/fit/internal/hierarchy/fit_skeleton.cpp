#include "greengames/fit/internal/hierarchy/fit_skeleton.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "greengames/core/text.hpp"
#include "greengames/fit/internal/hierarchy/collapse.hpp"
#include "greengames/fit/internal/hierarchy/fold_joints.hpp"
#include "greengames/fit/internal/hierarchy/remove_nodes.hpp"
#include "greengames/fit/internal/hierarchy/skins.hpp"
#include "greengames/fit/internal/measure/shape.hpp"
#include "greengames/model/edit.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t measured_vertices = 30'000, measured_moments = 256;

std::size_t excess_nodes(const Model& model) {
  return std::max(gltf::count_written_nodes(model), limits::nodes) - limits::nodes;
}

void remove_excess_idle_nodes(Model& model, const NameSet& keep, Changes& changes) {
  if (excess_nodes(model) == 0) return;
  drop_unweighted_joints(model);
  const std::vector<std::string> names = remove_idle_nodes(model, keep, excess_nodes(model));
  if (!names.empty())
    changes.push_back(
        {fmt::format("removed {} that no vertex follows: {}", counted(names.size(), "node"), listed(names, 6))});
}

/// The steps that lose nothing. Returns whether they were enough.
bool fit_without_loss(Model& model, const NameSet& keep, Changes& changes) {
  if (count_joints(model) > limits::joints || model.skins.size() > limits::skins) {
    drop_unweighted_joints(model);
    merge_skins(model, limits::joints);
    if (model.skins.size() > limits::skins) merge_skins(model, limits::skins * limits::joints);
    collapse_nodes(model, keep, Instances::keep);
    const std::size_t joints = count_joints(model), skins = model.skins.size();
    if (!split_skins(model)) return false;
    if (model.skins.size() > skins) {
      changes.push_back(
          {fmt::format("shared {} between {}", counted(joints, "bone"), counted(model.skins.size(), "skin"))});
    }
  }
  remove_excess_idle_nodes(model, keep, changes);
  return excess_nodes(model) == 0;
}

/// Puts every node that does not draw a skinned mesh under a new first node, so that any of them can be folded.
void add_root(Model& model) {
  const auto root = static_cast<int>(model.nodes.size());
  std::vector<int> order{root};
  for (Node& node : model.nodes) {
    if (node.parent == none && node.skin == none) node.parent = root;
    order.push_back(static_cast<int>(order.size()) - 1);
  }
  model.nodes.emplace_back();
  select_nodes(model, order);
}

/// Folds as few joints as it takes, trying ever more.
void fold_until_it_fits(Model& model, const NameSet& keep, Changes& changes) {
  const Shape shape(model, measured_vertices, measured_moments);
  bind_to_one_skin(model);
  add_root(model);
  const std::vector<int> order = folding_order(model, keep);
  const std::size_t least = std::min(excess_nodes(model), order.size());
  for (std::size_t count = least;; count = std::min(order.size(), count + 1 + (count - least) / 4)) {
    Model folded = model;
    fold_joints(folded, std::span(order).first(count));
    Model fitted = folded;
    Changes further;
    if (!fit_without_loss(fitted, keep, further) && count < order.size()) continue;

    std::vector<std::string> names;
    for (const int node : std::span(order).first(count)) names.push_back(model.nodes[node].name);
    changes.push_back({count == 0
                           ? "bound every skin in the rest pose"
                           : fmt::format("folded {} into their parents: {}", counted(count, "joint"), listed(names, 6)),
                       shape.displacement_in(folded)});
    changes.append_range(further);
    model = std::move(fitted);
    return;
  }
}

/// Returns whether there was more than one rigid part.
bool join_rigid_parts(Model& model, const NameSet& keep, Changes& changes) {
  const auto parts =
      std::ranges::count_if(model.nodes, [](const Node& node) { return node.mesh != none && node.skin == none; });
  if (parts < 2) return false;
  skin_rigid_parts(model);
  merge_skins(model, limits::joints);
  collapse_nodes(model, keep, Instances::bake);
  changes.push_back({fmt::format("bound {} to bones, so that they share primitives", counted(parts, "rigid part"))});
  return true;
}

}  // namespace

void fit_skeleton(Model& model, const NameSet& keep, Changes& changes) {
  // One mesh cannot have more primitives than there are materials, which a later step limits.
  if (count_primitives(model) > limits::primitives && count_primitives(model) > model.materials.size() + 1) {
    join_rigid_parts(model, keep, changes);
  }
  if (fit_without_loss(model, keep, changes)) return;
  if (excess_nodes(model) > 0 && join_rigid_parts(model, keep, changes) && fit_without_loss(model, keep, changes))
    return;
  fold_until_it_fits(model, keep, changes);
}

}  // namespace gg::fit
