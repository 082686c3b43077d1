#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"

/// The steps from one skeleton's clip to another's: match the names, compare the axes, pair the bones, move the keys.
namespace gg::retarget {

/// For each of `model`'s nodes, the node of `source` that has its name, or `none`. Equal names pair first, then names
/// that are equal without namespaces, then those equal without case and punctuation too. Namesakes pair in order, bones
/// before meshes.
[[nodiscard]] std::vector<int> match_by_name(const Model& model, const Model& source);

/// A bone of the model at rest, and its counterpart. One without a counterpart keeps the defaults.
struct RestPair {
  int anchor = none;     ///< The nearest paired ancestor, which comes earlier.
  Transform own, other;  ///< In the world.
};

/// For each pair, the turn that leads from the counterpart's local axes to the bone's own. All are the identity where
/// the skeletons agree on their axes, which shows by each bone finding its children in the same local direction.
/// Otherwise they follow from the rest poses, once the model's limbs are swung to point as the source's do.
[[nodiscard]] std::vector<quat> find_axis_changes(std::span<const RestPair> pairs);

/// How one of the model's bones follows the source. Its transform is
/// `before * inverse(product of up) * (product of down) * after`, where `up` and `down` are the source's nodes on the
/// way from the counterpart of the bone's nearest paired ancestor (or from the world) to its own counterpart.
struct Follower {
  int node = none;
  std::vector<int> up, down;  ///< Each from the top.
  mat4 before{1};             ///< Undoes the model's unpaired nodes above the bone, and its anchor's `after`.
  mat4 after{1};              ///< Leads from the counterpart's unit and axes to the bone's own.
  bool keeps_length = false;  ///< Its position is the model's own, because the two are built differently.
};

struct Pairing {
  std::vector<Follower> followers;
  std::vector<int> counterparts;  ///< By the model's node; `none` where it follows nothing.
  float size_ratio = 1;           ///< The model's skeleton over the source's.
  bool same_proportions = true;
};

/// Pairs the bones of two models. Where the source has a node between two bones that shears the lower one, and the
/// model lacks it, the model gets one that does nothing at rest.
[[nodiscard]] Pairing pair_bones(Model& model, const Model& source);

/// One of `source`'s clips as it moves `model`. A bone that it does not move takes the source's rest pose.
[[nodiscard]] Clip transfer(const Clip& clip, const Model& source, const Model& model, const Pairing& pairing);

}  // namespace gg::retarget
