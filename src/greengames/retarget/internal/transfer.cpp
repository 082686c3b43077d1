// Each bone's tracks come from its `Follower`. Where that is one node of the source and a change of unit, the keys are
// copied. Otherwise the product along its path is sampled and taken apart again: at every key on the path, just before
// each step, and steadily in between if the product curves. Tracks that stay at the model's rest pose are dropped.

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {
namespace {

/// Motions that are multiplied together no longer run straight between their keys, so they are sampled this often.
constexpr float samples_per_second = 60;
constexpr float most_samples = 36'000;

/// A node's tracks, by property; null where it has none.
using NodeTracks = std::array<const Track*, all_properties.size()>;
using Tracks = std::array<Track, all_properties.size()>;

bool is_uniform_scale(const mat4& matrix) {
  return matrix[0][0] > 0 && matrix == to_matrix({.scale = vec3(matrix[0][0])});
}

/// Where only the unit differs, the keys carry over as they are, whatever their interpolation.
Tracks copy_tracks(const NodeTracks& given, const Transform& rest, const Follower& follower) {
  const float length = follower.before[0][0];
  const std::array factors{length, 1.F, length * follower.after[0][0]};
  Tracks tracks;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    tracks[i] =
        given[i] != nullptr ? *given[i] : Track{.times = {0}, .values = {get_property(rest, all_properties[i])}};
    for (vec4& value : tracks[i].values) value *= factors[i];
  }
  return tracks;
}

std::vector<float> sample_times(std::span<const NodeTracks> by_node, const Follower& follower) {
  std::vector<float> times{0};
  bool curved = false;
  for (const auto* path : {&follower.up, &follower.down}) {
    for (const int node : *path) {
      for (const Track* track : by_node[node]) {
        if (track == nullptr || track->times.size() == 1) continue;
        times.append_range(track->times);
        curved |= track->interpolation == Interpolation::cubic || follower.down.empty() || node != follower.down.back();
        if (track->interpolation != Interpolation::step) continue;
        for (const float time : track->times) times.push_back(std::nextafter(time, 0.F));
      }
    }
  }
  const float last = std::ranges::max(times);
  const int steps = curved ? static_cast<int>(std::min(std::round(last * samples_per_second), most_samples)) : 0;
  std::ranges::sort(times);
  const std::size_t keys = times.size();
  for (int step = 1; step < steps; ++step) {
    const float time = last * static_cast<float>(step) / static_cast<float>(steps), gap = 0.1F / samples_per_second;
    if (*std::lower_bound(times.begin(), times.begin() + keys, time - gap) > time + gap) times.push_back(time);
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

Tracks sample_tracks(std::span<const NodeTracks> by_node, const Model& source, const Follower& follower) {
  const auto product = [&](const std::vector<int>& path, float time) {
    mat4 matrix(1);
    for (const int node : path) {
      Transform local = source.nodes[node].local;
      for (const Track* track : by_node[node]) {
        if (track != nullptr) set_property(local, track->property, sample(*track, time));
      }
      matrix *= to_matrix(local);
    }
    return matrix;
  };
  Tracks tracks;
  for (const float time : sample_times(by_node, follower)) {
    const glm::dmat4 up(product(follower.up, time));
    const mat4 back = glm::determinant(up) == 0 ? mat4(1) : mat4(glm::inverse(up));
    const Transform local = to_transform(follower.before * back * product(follower.down, time) * follower.after);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      vec4 value = get_property(local, all_properties[i]);
      const bool far_side =
          all_properties[i] == Property::rotation && time > 0 && glm::dot(value, tracks[i].values.back()) < 0;
      tracks[i].times.push_back(time);
      tracks[i].values.push_back(far_side ? -value : value);
    }
  }
  return tracks;
}

bool stays_at(const Track& track, vec4 rest) {
  const auto is_near = [&](vec4 value) { return glm::distance(value, rest) <= 2e-6F * glm::length(rest); };
  return track.interpolation != Interpolation::cubic && std::ranges::all_of(track.values, [&](vec4 value) {
           return is_near(value) || (track.property == Property::rotation && is_near(-value));
         });
}

}  // namespace

Clip transfer(const Clip& clip, const Model& source, const Model& model, const Pairing& pairing) {
  std::vector<NodeTracks> by_node(source.nodes.size());
  for (const Track& track : clip.tracks) by_node[track.node][static_cast<std::size_t>(track.property)] = &track;

  Clip result{clip.name, clip.source, clip.seconds};
  for (const Follower& follower : pairing.followers) {
    const bool direct = follower.up.empty() && follower.down.size() == 1 && is_uniform_scale(follower.before) &&
                        is_uniform_scale(follower.after);
    Tracks tracks = direct ? copy_tracks(by_node[follower.down[0]], source.nodes[follower.down[0]].local, follower)
                           : sample_tracks(by_node, source, follower);
    for (std::size_t i = 0; i < tracks.size(); ++i) {
      Track& track = tracks[i];
      track.node = follower.node;
      track.property = all_properties[i];
      if (track.property == Property::translation && follower.keeps_length) continue;
      if (stays_at(track, get_property(model.nodes[track.node].local, track.property))) continue;
      result.tracks.push_back(std::move(track));
    }
  }
  return result;
}

}  // namespace gg::retarget
