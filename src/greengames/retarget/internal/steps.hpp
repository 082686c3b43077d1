#pragma once

#include <span>
#include <vector>

#include "greengames/model/model.hpp"
#include "greengames/retarget/add_clips.hpp"

/// The steps from one file's clip to the same skeleton in another: match the names, compare the axes, pair the bones,
/// move the keys. bodies.hpp has those for a skeleton of another build.
namespace gg::retarget {

inline constexpr quat no_turn(1, 0, 0, 0);

/// What is left of a bone's name without its namespace, letter case and punctuation, which exporters rewrite:
/// "mixamorig:Left_Arm", "mixamorigLeftArm" and "Rig|leftarm" all give "leftarm".
[[nodiscard]] std::string bone_key(std::string_view name);

/// The node of that name by the rules of `match_by_name`, or `none`.
[[nodiscard]] int find_bone(const Model& model, std::string_view name);

/// One of the model's nodes, and the source's that it is to follow.
struct NodePair {
  int node, counterpart;
};

/// The user's pairs that these two have. Throws GB828 where they pair a bone twice.
[[nodiscard]] std::vector<NodePair> find_given_pairs(const Model& model, const Model& source,
                                                     std::span<const NamePair> pairs, const std::string& file);

/// Makes those pairs, and undoes any other that their nodes were in.
void force_pairs(std::vector<int>& matches, std::span<const NodePair> given);

/// For each of `model`'s nodes, the node of `source` that has its name, or `none`. Equal names pair first, then names
/// that are equal without namespaces, then those equal without case and punctuation too. Namesakes pair in order, bones
/// before meshes.
[[nodiscard]] std::vector<int> match_by_name(const Model& model, const Model& source);

/// A bone of the model at rest, and its counterpart. One without a counterpart keeps the defaults.
struct RestPair {
  int anchor = none;     ///< The nearest paired ancestor, which comes earlier.
  Transform own, other;  ///< In the world.
};

/// Whether the skeletons agree on their axes, which shows by each bone finding its children in the same local
/// direction.
[[nodiscard]] bool share_axes(std::span<const RestPair> pairs);

/// For each pair, the turn that leads from the counterpart's local axes to the bone's own. All are the identity where
/// the skeletons share their axes. Otherwise they follow from the rest poses, once the model's limbs are swung to point
/// as the source's do.
[[nodiscard]] std::vector<quat> find_axis_changes(std::span<const RestPair> pairs);

/// How one of the model's bones follows the source. Its transform is
/// `before * inverse(product of up) * (product of down) * after`, where `up` and `down` are the source's nodes on the
/// way from the counterpart of the bone's nearest paired ancestor (or from the world) to its own counterpart.
struct Follower {
  int node = none;
  std::vector<int> up, down;  ///< Each from the top.
  mat4 before{1};             ///< Undoes the model's unpaired nodes above the bone, and its anchor's `after`.
  mat4 after{1};              ///< Leads from the counterpart's unit and axes to the bone's own.
};

struct Pairing {
  std::vector<Follower> followers;
  std::vector<int> counterparts;  ///< By the model's node; `none` where it follows nothing.
  float size_ratio = 1;           ///< The model's skeleton over the source's.
  bool same_proportions = true;
};

/// Where the source has a node between two bones that shears the lower one, and the model lacks it, the model gets one
/// that does nothing at rest. Its nodes may be renumbered.
void graft_shearing_helpers(Model& model, const Model& source);

/// Pairs the bones of two models. Of the matches `by_name`, it undoes those of props and containers that only share a
/// name.
[[nodiscard]] Pairing pair_bones(const Model& model, const Model& source, std::vector<int> by_name,
                                 std::span<const NodePair> given);

/// By node, whether some clip moves it from where it rests by a noticeable part of its distance from its parent.
[[nodiscard]] std::vector<bool> find_sliding(const Model& source);

/// The transform of a follower's bone while the source rests.
[[nodiscard]] Transform at_source_rest(const Follower& follower, const Model& source);

/// One of `source`'s clips as it moves `model`. A bone that it does not move takes the source's rest pose.
[[nodiscard]] Clip transfer(const Clip& clip, const Model& source, const Model& model, const Pairing& pairing);

/// When to sample a motion that those tracks make together: at `start`, at every key, just before each step, and
/// steadily in between if it is `curved`.
[[nodiscard]] std::vector<float> sample_times(std::span<const Track* const> tracks, bool curved, float start);
[[nodiscard]] bool has_spline(std::span<const Track* const> tracks);

/// Appends the track's property of `local`.
void add_key(Track& track, float time, const Transform& local);
[[nodiscard]] bool stays_at(const Track& track, vec4 rest, float tolerance);

/// A node of the model whose morph targets follow those of a node of the source.
struct MorphPair {
  int node, counterpart;
  std::vector<int> targets;  ///< For each of its own, the counterpart's or `none`.
};

/// Pairs targets by name, taking each mesh's from the node of its name, or the mesh of its name, or any that has one.
[[nodiscard]] std::vector<MorphPair> pair_morphs(const Model& model, const Model& source);
[[nodiscard]] std::vector<MorphTrack> transfer_morphs(const Clip& clip, const Model& source, const Model& model,
                                                      std::span<const MorphPair> pairs);

}  // namespace gg::retarget
