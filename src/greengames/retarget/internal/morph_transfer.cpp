#include <algorithm>
#include <map>

#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

/// For each of `own`'s targets, the one of `other` that has its name, or `none`. Namesakes also pair nameless targets.
std::vector<int> match_targets(const Mesh& own, const Mesh& other, bool namesakes) {
  std::map<std::string, int> offered;
  for (int i = 0; i < std::ssize(other.morph_targets); ++i) offered.emplace(bone_key(other.morph_targets[i].name), i);
  const bool in_order = namesakes && own.morph_targets.size() == other.morph_targets.size();
  std::vector<int> matches;
  for (const MorphTarget& target : own.morph_targets) {
    const int index = static_cast<int>(matches.size());
    if (in_order && (target.name.empty() || other.morph_targets[index].name.empty())) {
      matches.push_back(index);
    } else {
      const auto found = target.name.empty() ? offered.end() : offered.find(bone_key(target.name));
      matches.push_back(found == offered.end() ? none : found->second);
    }
  }
  return matches;
}

}  // namespace

std::vector<MorphPair> pair_morphs(const Model& model, const Model& source) {
  std::vector<bool> animated(source.nodes.size());
  for (const Clip& clip : source.clips) {
    for (const MorphTrack& track : clip.morph_tracks) animated[track.node] = true;
  }
  // The source's nodes by each name that they answer to: their own, their mesh's and their targets'.
  std::map<std::string, int> by_node, by_mesh, by_target;
  for (int node = 0; node < std::ssize(animated); ++node) {
    if (!animated[node]) continue;
    const Mesh& mesh = source.meshes[source.nodes[node].mesh];
    by_node.emplace(bone_key(source.nodes[node].name), node);
    by_mesh.emplace(bone_key(mesh.name), node);
    for (const MorphTarget& target : mesh.morph_targets) by_target.emplace(bone_key(target.name), node);
  }
  std::vector<MorphPair> pairs;
  for (int node = 0; node < std::ssize(model.nodes) && !by_node.empty(); ++node) {
    if (model.nodes[node].mesh == none) continue;
    const Mesh& mesh = model.meshes[model.nodes[node].mesh];
    const auto try_pair = [&](const std::map<std::string, int>& known, const std::string& name) {
      const auto found = name.empty() ? known.end() : known.find(bone_key(name));
      if (found == known.end()) return false;
      std::vector<int> targets =
          match_targets(mesh, source.meshes[source.nodes[found->second].mesh], &known != &by_target);
      if (std::ranges::count(targets, none) == std::ssize(targets)) return false;
      pairs.push_back({node, found->second, std::move(targets)});
      return true;
    };
    if (try_pair(by_node, model.nodes[node].name) || try_pair(by_mesh, mesh.name)) continue;
    for (const MorphTarget& target : mesh.morph_targets) {
      if (try_pair(by_target, target.name)) break;
    }
  }
  return pairs;
}

std::vector<MorphTrack> transfer_morphs(const Clip& clip, const Model& source, const Model& model,
                                        std::span<const MorphPair> pairs) {
  std::map<int, const MorphTrack*> given;
  for (const MorphTrack& track : clip.morph_tracks) given[track.node] = &track;
  std::vector<MorphTrack> tracks;
  for (const auto& [node, counterpart, targets] : pairs) {
    if (!given.contains(counterpart)) continue;
    const MorphTrack& theirs = *given[counterpart];
    const std::size_t width = source.meshes[source.nodes[counterpart].mesh].morph_targets.size();
    MorphTrack& track = tracks.emplace_back(node, theirs.interpolation, theirs.times);
    for (std::size_t run = 0; run < theirs.weights.size() / width; ++run) {
      const bool tangent = theirs.interpolation == Interpolation::cubic && run % 3 != 1;
      for (std::size_t i = 0; i < targets.size(); ++i) {
        const float still = tangent ? 0 : model.meshes[model.nodes[node].mesh].morph_targets[i].weight;
        track.weights.push_back(targets[i] == none ? still : theirs.weights[run * width + targets[i]]);
      }
    }
  }
  return tracks;
}

}  // namespace gg::retarget
