// A node's targets share one list of key times, and their errors may add up at one vertex. So the bound is divided
// among those that move, each is reduced as a curve of its own, and the track keeps every key that any of them needs.

#include <algorithm>

#include "greengames/fit/internal/keys/curve.hpp"
#include "greengames/fit/internal/morphs/steps.hpp"
#include "greengames/model/morphs.hpp"

namespace gg::fit {
namespace {

/// Nothing where the track holds the rest weights. `reaches` and `allowed` are in the mesh's units.
std::optional<MorphTrack> reduced_weights(const MorphTrack& track, const Mesh& mesh, const std::vector<float>& reaches,
                                          float allowed) {
  constexpr float loosest = 1.F / 256;  // A target may change normals alone.
  std::vector<Track> columns;
  std::size_t moving = 0;
  for (std::size_t i = 0; i < reaches.size(); ++i) {
    columns.push_back(column_of(track, i));
    moving += stays_near(columns[i], vec4(mesh.morph_targets[i].weight, 0, 0, 0), 0) ? 0 : 1;
  }
  if (moving == 0) return std::nullopt;
  if (track.interpolation == Interpolation::cubic) return track;

  std::vector<Curve> curves;
  Curve::Keys keys;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    // Another curve's keys may bend this one's chords by as much again.
    const float tolerance = std::min(loosest, allowed / 2 / std::sqrt(static_cast<float>(moving)) / reaches[i]);
    keys.append_range(curves.emplace_back(columns[i], tolerance, KeyStorage::plain).fewest_keys());
  }
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  std::vector<Track> kept;
  kept.reserve(curves.size());
  for (const Curve& curve : curves) kept.push_back(curve.with_keys(keys));
  return join_columns(track.node, kept);
}

}  // namespace

std::vector<std::vector<MorphTrack>> reduce_morph_keys(const Model& model, float allowed, Job& job) {
  std::vector<std::vector<MorphTrack>> tracks(model.clips.size());
  if (count_morph_targets(model) == 0) return tracks;
  std::vector<std::vector<float>> reaches;
  reaches.reserve(model.meshes.size());
  for (const Mesh& mesh : model.meshes) reaches.push_back(morph_reaches(mesh));
  const std::vector<float> scales = morphed_scales(model);
  job.host.for_each(tracks.size(), [&](std::size_t clip) {
    for (const MorphTrack& track : model.clips[clip].morph_tracks) {
      const int mesh = model.nodes[track.node].mesh;
      if (auto kept = reduced_weights(track, model.meshes[mesh], reaches[mesh], allowed / scales[track.node])) {
        tracks[clip].push_back(std::move(*kept));
      }
    }
  });
  return tracks;
}

}  // namespace gg::fit
