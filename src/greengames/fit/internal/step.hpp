#pragma once

#include <set>
#include <string>
#include <vector>

#include "greengames/fit/fit.hpp"
#include "greengames/model/edit.hpp"
#include "greengames/model/hierarchy.hpp"

/// What the fitting steps share. A step changes a settled model in place, leaves it settled, and records what it
/// did in its `Job`.
namespace gg::fit {

using profile::Extension;
using profile::Limit;
using NameSet = std::set<std::string, std::less<>>;

/// One attempt at fitting a model.
struct Job {
  const profile::Profile& profile;
  const NameSet& keep;  ///< Nodes that must survive.
  const Host& host;
  std::vector<Change> changes;

  void record(Step what, std::optional<float> error = {}) { changes.emplace_back(std::move(what), error); }
  /// The same job with nothing recorded, for a trial or for another thread.
  [[nodiscard]] Job branch() const { return {profile, keep, host}; }
  /// The limit, or where that is higher a number that no model reaches, so that arithmetic on it cannot overflow.
  [[nodiscard]] std::size_t most(Limit limit) const {
    return std::min<std::uint64_t>(profile[limit], std::numeric_limits<std::int32_t>::max());
  }
};

/// Each mesh's primitives count once, however many nodes draw it.
[[nodiscard]] std::size_t count_primitives(const Model& model);

/// The joints of the largest skin.
[[nodiscard]] std::size_t count_joints(const Model& model);

/// Whether each node places vertices directly: it draws a rigid mesh, or a vertex is weighted to it.
[[nodiscard]] std::vector<bool> nodes_moving_vertices(const Model& model);

/// Copies meshes until no node for which `chosen` holds shares its mesh with another.
void unshare_meshes(Model& model, bool (*chosen)(const Node&));

}  // namespace gg::fit
