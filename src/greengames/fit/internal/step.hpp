#pragma once

#include <set>
#include <string>
#include <vector>

#include "greengames/fit/fit.hpp"
#include "greengames/model/edit.hpp"

/// What the fitting steps share. A step changes a settled model in place, leaves it settled, and adds what it did to
/// `Changes`.
namespace gg::fit {

using Changes = std::vector<Change>;
using NameSet = std::set<std::string, std::less<>>;

/// Each mesh's primitives count once, however many nodes draw it.
[[nodiscard]] std::size_t count_primitives(const Model& model);

/// The joints of the largest skin.
[[nodiscard]] std::size_t count_joints(const Model& model);

/// How many nodes draw each mesh.
[[nodiscard]] std::vector<int> count_users(const Model& model);

/// Whether each node has a track in some clip.
[[nodiscard]] std::vector<bool> animated_nodes(const Model& model);

/// Whether each node places vertices directly: it draws a rigid mesh, or a vertex is weighted to it.
[[nodiscard]] std::vector<bool> nodes_moving_vertices(const Model& model);

/// Copies meshes until no node for which `chosen` holds shares its mesh with another.
void unshare_meshes(Model& model, bool (*chosen)(const Node&));

}  // namespace gg::fit
