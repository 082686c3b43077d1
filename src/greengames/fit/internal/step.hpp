#pragma once

#include <functional>
#include <memory>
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

class Decoder;
class Pictures;

/// One attempt at fitting a model.
struct Job {
  const profile::Profile& profile;
  const NameSet& keep;  ///< Nodes that must survive.
  const Host& host;
  profile::Effort effort = profile::Effort::normal;
  std::shared_ptr<const Decoder> decoder;
  std::vector<Change> changes;
  std::shared_ptr<const Pictures> pictures;  ///< Of the source, once a step that may show has taken them.

  void record(Step what, std::optional<float> error = {}) { changes.emplace_back(std::move(what), error); }
  /// The same job with nothing recorded, for a trial or for another thread.
  [[nodiscard]] Job branch() const { return {profile, keep, host, effort, decoder}; }
  /// Whether vertices and keys are rounded for meshopt compression.
  [[nodiscard]] bool packs() const { return profile.allows(Extension::meshopt); }
  /// The limit, or where that is higher a number that no model reaches, so that arithmetic on it cannot overflow.
  [[nodiscard]] std::size_t most(Limit limit) const {
    return std::min<std::uint64_t>(profile[limit], std::numeric_limits<std::int32_t>::max());
  }
};

/// Calls `visit(i)` for each i below `count`, side by side in blocks, for work too light to share out one by one.
void for_each_block(std::size_t count, const Host& host, const auto& visit) {
  constexpr std::size_t block = 256;
  host.for_each((count + block - 1) / block, [&](std::size_t number) {
    for (std::size_t i = number * block; i < std::min(count, (number + 1) * block); ++i)
      visit(static_cast<std::uint32_t>(i));
  });
}

/// For each node, a number that it shares with the nodes that always move with it.
[[nodiscard]] std::vector<int> motion_groups(const Model& model);

/// Spells out glTF's default material for the primitives that have none, and gives its number.
int name_default_material(Model& model);

/// Each mesh's primitives count once, however many nodes draw it.
[[nodiscard]] std::size_t count_primitives(const Model& model);

/// The joints of the largest skin.
[[nodiscard]] std::size_t count_joints(const Model& model);

/// Copies meshes until no node for which `chosen` holds shares its mesh with another.
void unshare_meshes(Model& model, const std::function<bool(const Node&)>& chosen);

[[nodiscard]] double area_of(std::span<const std::uint32_t> indices, std::span<const vec3> positions);

/// The most that a matrix lengthens an axis.
[[nodiscard]] float stretch_of(const mat4& matrix);

// The steps on materials and bytes. Those on the hierarchy, geometry and keys are declared in their folders.

/// Drops what cannot show: maps that a material ignores, UV sets that no map uses and all-white vertex colours.
/// Then stores equal images, materials and meshes once.
void deduplicate(Model& model, Job& job);

/// Only what has no name to lose: equal images, and all-white vertex colours.
void deduplicate_nameless(Model& model, Job& job);

/// Drops the UVs of primitives with one set and no map. A second set is a sign that the engine will bring maps.
void drop_lone_unused_uvs(Model& model, Job& job);

/// Drops the tangents that no map needs. Unless the profile is whole, also those that loaders would make alike.
void drop_needless_tangents(Model& model, const Job& job);
/// Makes them where a material extension needs them and there is no normal map, from which an engine would.
void supply_tangents(Model& model);

/// Where only one of two primitives that are about to be joined has tangents, makes the other's.
void match_tangents(Primitive& one, Primitive& other, const Model& model);

/// Stores equal materials once; names do not count.
void deduplicate_materials(Model& model);

/// Joins the primitives of each mesh that have one material.
void merge_primitives(Model& model);

/// Leaves each primitive the UV sets that its material uses, numbered from 0.
void drop_unused_uvs(Model& model);

/// Brings materials, primitives and the number of images within their limits, stopping at the first of these that is
/// enough: colours moved to vertices, occlusion packed with roughness, palettes and atlases, maps on further UV sets
/// dropped, drawing states made alike, and unlike surfaces merged. Kinds of map for which there is no image go first.
void fit_materials(Model& model, Job& job);

/// Writes a model that meets every other limit, compacted if the profile asks for it or it is too large. While the file
/// is too large, it first lowers the images, then coarsens keys and geometry by equal errors. Where that is not enough,
/// the result is the smallest made.
[[nodiscard]] Fitted fit_bytes(Model model, Job& job);

}  // namespace gg::fit
