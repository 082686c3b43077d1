#include <algorithm>
#include <utility>

#include "greengames/fit/internal/morphs/steps.hpp"
#include "greengames/model/morphs.hpp"

namespace gg::fit {
namespace {

bool have_equal_keys(const Track& a, const Track& b) {
  return a.interpolation == b.interpolation && a.times == b.times && a.values == b.values;
}

bool moves_nothing(const Morph& morph) {
  return std::ranges::all_of(morph.positions, [](vec3 added) { return added == vec3(0); }) &&
         std::ranges::all_of(morph.normals, [](vec3 added) { return added == vec3(0); });
}

}  // namespace

std::size_t LooseMorphs::number_of(Channel channel, const std::vector<std::size_t>& taken) {
  const auto [first, last] = by_name_.equal_range(channel.target.name);
  for (auto entry = first; entry != last; ++entry) {
    const Channel& other = channels_[entry->second];
    if (other.target == channel.target && std::ranges::equal(other.columns, channel.columns, have_equal_keys) &&
        !std::ranges::contains(taken, entry->second)) {
      return entry->second;
    }
  }
  by_name_.emplace(channel.target.name, channels_.size());
  channels_.push_back(std::move(channel));
  return channels_.size() - 1;
}

LooseMorphs::LooseMorphs(Model& model) {
  if (count_morph_targets(model) == 0) return;
  unshare_meshes(model, [&](const Node& node) { return !model.meshes[node.mesh].morph_targets.empty(); });
  std::map<std::pair<int, std::size_t>, MorphTrack> tracks;  // By node and clip.
  for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
    for (MorphTrack& track : std::exchange(model.clips[clip].morph_tracks, {})) {
      const int node = track.node;
      tracks[{node, clip}] = std::move(track);
    }
  }
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    Mesh& mesh = model.meshes[model.nodes[node].mesh];
    std::vector<std::size_t> numbers;
    for (const MorphTarget& target : std::exchange(mesh.morph_targets, {})) {
      Channel channel{target, std::vector<Track>(model.clips.size())};
      for (auto at = tracks.lower_bound({node, 0}); at != tracks.end() && at->first.first == node; ++at) {
        channel.columns[at->first.second] = column_of(at->second, numbers.size());
      }
      numbers.push_back(number_of(std::move(channel), numbers));
    }
    for (Primitive& primitive : mesh.primitives) {
      std::vector<Morph> own =
          std::exchange(primitive.morphs, std::vector<Morph>(numbers.empty() ? 0 : channels_.size()));
      for (std::size_t i = 0; i < numbers.size(); ++i) primitive.morphs[numbers[i]] = std::move(own[i]);
    }
  }
  for (Primitive* primitive : all_primitives(model)) primitive->morphs.resize(channels_.size());
}

void LooseMorphs::restore(Model& model) const {
  if (channels_.empty()) return;
  std::vector<std::vector<std::size_t>> used(model.meshes.size());
  for (std::size_t index = 0; index < used.size(); ++index) {
    Mesh& mesh = model.meshes[index];
    for (std::size_t number = 0; number < channels_.size(); ++number) {
      const auto is_still = [&](const Primitive& primitive) { return moves_nothing(primitive.morphs[number]); };
      if (std::ranges::all_of(mesh.primitives, is_still)) continue;
      used[index].push_back(number);
      mesh.morph_targets.push_back(channels_[number].target);
    }
    for (Primitive& primitive : mesh.primitives) {
      std::vector<Morph> all = std::exchange(primitive.morphs, {});
      for (const std::size_t number : used[index]) primitive.morphs.push_back(std::move(all[number]));
    }
  }
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (model.nodes[node].mesh == none) continue;
    for (std::size_t clip = 0; clip < model.clips.size(); ++clip) {
      std::vector<Track> columns;
      bool played = false;
      for (const std::size_t number : used[model.nodes[node].mesh]) {
        const Channel& channel = channels_[number];
        const Track rest{.times = {0}, .values = {vec4(channel.target.weight, 0, 0, 0)}};
        played |= !channel.columns[clip].times.empty();
        columns.push_back(channel.columns[clip].times.empty() ? rest : channel.columns[clip]);
      }
      if (played) model.clips[clip].morph_tracks.push_back(join_columns(node, columns));
    }
  }
}

}  // namespace gg::fit
