// Each bone's tracks come from its `Follower`. Where that is one node of the source and a change of unit, the keys are
// copied. Otherwise the product along its path is sampled and taken apart again: at every key on the path, just before
// each step, and steadily in between if the product curves. Tracks that stay at the model's rest pose are dropped.

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

#include "greengames/model/clip_edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

/// A node's tracks, by property; null where it has none.
using NodeTracks = std::array<const Track*, all_properties.size()>;
using Tracks = std::array<Track, all_properties.size()>;

bool is_uniform_scale(const mat4& matrix) {
  return matrix[0][0] > 0 && matrix == to_matrix({.scale = vec3(matrix[0][0])});
}

/// Where only the unit differs, the keys carry over as they are, whatever their interpolation.
Tracks copy_tracks(const NodeTracks& given, const Transform& rest, const Follower& follower, float start) {
  const float length = follower.before[0][0];
  const std::array factors{length, 1.F, length * follower.after[0][0]};
  Tracks tracks;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    tracks[i] =
        given[i] != nullptr ? *given[i] : Track{.times = {start}, .values = {get_property(rest, all_properties[i])}};
    for (vec4& value : tracks[i].values) value *= factors[i];
  }
  return tracks;
}

Transform follow_at(std::span<const NodeTracks> by_node, const Model& source, const Follower& follower, float time) {
  const auto product = [&](const std::vector<int>& path) {
    mat4 matrix(1);
    for (const int node : path) {
      Transform local = source.nodes[node].local;
      for (const Track* track : by_node.empty() ? NodeTracks() : by_node[node]) {
        if (track != nullptr) set_property(local, track->property, sample(*track, time));
      }
      matrix *= to_matrix(local);
    }
    return matrix;
  };
  const glm::dmat4 up(product(follower.up));
  const mat4 back = glm::determinant(up) == 0 ? mat4(1) : mat4(glm::inverse(up));
  return to_transform(follower.before * back * product(follower.down) * follower.after);
}

Tracks sample_tracks(std::span<const NodeTracks> by_node, const Model& source, const Follower& follower, float start) {
  std::vector<const Track*> moving;
  bool curved = false;  // Motions that are multiplied together no longer run straight between their keys.
  for (const auto* path : {&follower.up, &follower.down}) {
    for (const int node : *path) {
      for (const Track* track : by_node[node]) {
        if (track == nullptr || track->times.size() == 1) continue;
        moving.push_back(track);
        curved |= follower.down.empty() || node != follower.down.back();
      }
    }
  }
  Tracks tracks;
  for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i].property = all_properties[i];
  for (const float time : sample_times(moving, curved || has_spline(moving), start)) {
    const Transform local = follow_at(by_node, source, follower, time);
    for (Track& track : tracks) add_key(track, time, local);
  }
  return tracks;
}

}  // namespace

Transform at_source_rest(const Follower& follower, const Model& source) { return follow_at({}, source, follower, 0); }

Clip transfer(const Clip& clip, const Model& source, const Model& model, const Pairing& pairing) {
  std::vector<NodeTracks> by_node(source.nodes.size());
  for (const Track& track : clip.tracks) by_node[track.node][static_cast<std::size_t>(track.property)] = &track;

  const float start = first_key_time(clip);
  Clip result{clip.name, clip.source, clip.seconds};
  for (const Follower& follower : pairing.followers) {
    const bool direct = follower.up.empty() && follower.down.size() == 1 && is_uniform_scale(follower.before) &&
                        is_uniform_scale(follower.after);
    Tracks tracks = direct
                        ? copy_tracks(by_node[follower.down[0]], source.nodes[follower.down[0]].local, follower, start)
                        : sample_tracks(by_node, source, follower, start);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      Track& track = tracks[i];
      track.node = follower.node;
      track.property = all_properties[i];
      const vec4 rest = get_property(model.nodes[track.node].local, track.property);
      if (!stays_at(track, rest, 2e-6F * glm::length(rest))) result.tracks.push_back(std::move(track));
    }
  }
  return result;
}

}  // namespace gg::retarget
