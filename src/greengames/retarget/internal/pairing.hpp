#pragma once

#include <vector>

#include "greengames/model/model.hpp"

namespace gg::retarget {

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

}  // namespace gg::retarget
