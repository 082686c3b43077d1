#include "greengames/retarget/add_clips.hpp"

#include <algorithm>
#include <filesystem>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

std::vector<std::string> names_where(const Model& model, const auto& chosen) {
  std::vector<std::string> names;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (chosen(node) && !model.nodes[node].name.empty()) names.push_back(model.nodes[node].name);
  }
  return names;
}

std::string some_bones(const Model& model, const std::vector<bool>& preferred) {
  const bool any = std::ranges::contains(preferred, true);
  const std::vector<std::string> names = names_where(model, [&](int node) { return !any || preferred[node]; });
  return names.empty() ? "no named bone" : printable(listed(names, 4));
}

/// A shared container, such as "Armature", does not make two skeletons alike.
bool share_a_bone(const Model& model, const Model& source, const Pairing& pairing) {
  const std::vector<bool> joints = joint_nodes(model), animated = animated_nodes(source);
  return std::ranges::any_of(pairing.followers, [&](const Follower& follower) {
    if (model.skins.empty()) return true;
    return joints[follower.node] ||
           (model.nodes[follower.node].mesh != none && animated[pairing.counterparts[follower.node]]);
  });
}

void report(const Model& model, const Model& source, const Pairing& pairing, const std::string& file,
            Diagnostics& log) {
  const std::vector<bool> joints = joint_nodes(model), animated = animated_nodes(source);
  std::vector<bool> followed(source.nodes.size());  // Whether its motion reaches the model.
  for (const Follower& follower : pairing.followers) {
    for (const int node : follower.down) followed[node] = true;
  }
  const auto warn = [&](const std::vector<std::string>& names, const std::string& what) {
    if (names.empty()) return;
    log.warning(Code::unpaired_bones, {file},
                counted(names.size(), "bone") + " " + what + ": " + printable(listed(names)),
                "if they should move, give them the same names in both files");
  };
  warn(names_where(source, [&](int node) { return animated[node] && !followed[node]; }),
       "that this file moves had no match in the model");
  warn(names_where(model,
                   [&](int node) {
                     return joints[node] && model.nodes[node].mesh == none && pairing.counterparts[node] == none;
                   }),
       "of the model had no match in this file");
  if (!pairing.same_proportions) {
    log.note(printable(file) + " has a skeleton of other proportions; the model keeps its own bone lengths");
  }
}

}  // namespace

void add_clips(Model& model, const Model& source, const std::string& file, Diagnostics& log, const Host& host) {
  if (source.clips.empty()) {
    throw Refusal(Code::no_clip_to_lend, {file}, "it has no animation",
                  "export it with its animation, or take no clips from it", {Remedy::animations});
  }
  const Pairing pairing = pair_bones(model, source);
  if (!share_a_bone(model, source, pairing)) {
    throw Refusal(Code::no_common_bone, {file},
                  "it has no bone in common with the model: it moves " + some_bones(source, animated_nodes(source)) +
                      ", and the model has " + some_bones(model, joint_nodes(model)),
                  "use clips made for this skeleton, or give the bones the same names in both files");
  }
  report(model, source, pairing, file, log);

  // Exporters add a take that only holds the rest pose, such as Mixamo's "Take 001".
  const auto is_idle = [](const Clip& clip) { return clip.tracks.empty(); };
  const bool has_one_take = source.clips.size() - std::ranges::count_if(source.clips, is_idle) == 1;
  for (const Clip& clip : source.clips) {
    host.report(
        {Stage::retargeting, file, static_cast<std::uint64_t>(&clip - source.clips.data()), source.clips.size()});
    if (has_one_take && is_idle(clip)) continue;
    model.clips.push_back(transfer(clip, source, model, pairing));
    if (has_one_take || source.clips.size() == 1) model.clips.back().name = std::filesystem::path(file).stem().string();
  }
}

}  // namespace gg::retarget
