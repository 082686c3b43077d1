#pragma once

#include <map>

#include "greengames/fit/internal/step.hpp"

/// The steps on morph targets.
namespace gg::fit {

/// The most that any mesh has.
[[nodiscard]] std::size_t count_morph_targets(const Model& model);

/// For each of a mesh's targets, the farthest that it moves a vertex at a weight of one, in the mesh's own units.
[[nodiscard]] std::vector<float> morph_reaches(const Mesh& mesh);

/// For each node, the metres that a unit of its mesh spans at rest; zero where it has no morph target.
[[nodiscard]] std::vector<float> morphed_scales(const Model& model);

/// Bakes targets into their meshes until none has more than `most`. Those that clips play stay longest, and among them
/// those that move most.
void limit_morph_targets(Model& model, std::size_t most, Job& job);

/// The model's clips' morph tracks with fewer and shorter keys, by clip. No vertex moves over `allowed` metres.
[[nodiscard]] std::vector<std::vector<MorphTrack>> reduce_morph_keys(const Model& model, float allowed, Job& job);

/// Frees morph targets from their meshes and nodes, so that steps may merge, split and move meshes without minding
/// them. Until `restore`, each primitive's `morphs` are numbered across the whole model, and neither meshes nor clips
/// say anything of them. Clips must keep their places meanwhile.
class LooseMorphs {
 public:
  explicit LooseMorphs(Model& model);
  void restore(Model& model) const;

 private:
  /// Targets of one name and rest weight that every clip plays alike.
  struct Channel {
    MorphTarget target;
    std::vector<Track> columns;  ///< By clip. One without keys is not played.
  };

  [[nodiscard]] std::size_t number_of(Channel channel, const std::vector<std::size_t>& taken);

  std::vector<Channel> channels_;
  std::multimap<std::string, std::size_t> by_name_;
};

}  // namespace gg::fit
