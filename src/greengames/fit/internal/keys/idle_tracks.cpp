#include <algorithm>
#include <atomic>

#include "greengames/core/text.hpp"
#include "greengames/fit/internal/keys/curve.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::fit {
namespace {

bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }

/// Words end at anything but a letter, and where the case changes as in "handIK" or "IKTarget".
bool has_control_word(std::string_view name) {
  constexpr std::array<std::string_view, 6> words{"ik", "ctrl", "ctl", "control", "pole", "mch"};
  std::size_t start = 0;
  for (std::size_t end = 0; end <= name.size(); ++end) {
    const bool letter = end < name.size() && (is_lower(name[end]) || is_upper(name[end]));
    const bool new_word = letter && end > start && is_upper(name[end]) &&
                          (is_lower(name[end - 1]) || (end + 1 < name.size() && is_lower(name[end + 1])));
    if (letter && !new_word) continue;
    if (std::ranges::contains(words, ascii_lower(name.substr(start, end - start)))) return true;
    start = letter ? end : end + 1;
  }
  return false;
}

}  // namespace

void drop_constant_tracks(Model& model, Job& job) {
  constexpr float noise = 2e-6F;  // What exporters' float arithmetic leaves, relative to the value.
  std::atomic<std::size_t> dropped = 0;
  job.host.for_each(model.clips.size(), [&](std::size_t index) {
    std::vector<Track>& tracks = model.clips[index].tracks;
    dropped += std::erase_if(tracks, [&](const Track& track) {
      const vec4 rest = get_property(model.nodes[track.node].local, track.property);
      return stays_near(track, rest, noise * glm::length(rest));
    });
    for (Track& track : tracks) {
      const vec4 first = sample(track, 0, 0);
      if (track.times.size() > 1 && stays_near(track, first, noise * glm::length(first))) {
        track = {track.node, track.property, Interpolation::linear, {0}, {first}};
      }
    }
  });
  if (dropped > 0) job.record(DroppedRestTracks{dropped});
}

std::vector<bool> control_nodes(const Model& model, const NameSet& keep) {
  std::vector<bool> needed(model.nodes.size()), control(model.nodes.size());
  for_each_drawn(model, [&](int node, const Primitive& primitive) {
    const int skin = model.nodes[node].skin;
    for (const int joint : weighted_joints(primitive))
      needed[skin == none ? node : model.skins[skin].joints[joint]] = true;
  });
  for (std::size_t node = 0; node < needed.size(); ++node) {
    if (keep.contains(model.nodes[node].name)) needed[node] = true;
  }
  needed = Tree(model.nodes).with_ancestors(std::move(needed));
  for (std::size_t node = 0; node < control.size(); ++node) {
    control[node] = !needed[node] && has_control_word(model.nodes[node].name);
  }
  return Tree(model.nodes).with_descendants(std::move(control));
}

void drop_control_tracks(Model& model, Job& job) {
  if (model.clips.empty()) return;
  const std::vector<bool> control = control_nodes(model, job.keep), animated = animated_nodes(model);
  std::vector<std::string> names;
  for (std::size_t node = 0; node < control.size(); ++node) {
    if (control[node] && animated[node]) names.push_back(model.nodes[node].name);
  }
  if (names.empty()) return;
  for (Clip& clip : model.clips) std::erase_if(clip.tracks, [&](const Track& track) { return control[track.node]; });
  job.record(DroppedControls{names});
}

}  // namespace gg::fit
