#include <algorithm>
#include <set>

#include "convert.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::assimp {
namespace {

/// What Assimp's own tools assume where a file does not say.
constexpr double default_ticks_per_second = 25;

vec4 key_value(const aiVector3D& value) { return {to_vec(value), 0}; }
vec4 key_value(const aiQuaternion& value) { return {value.x, value.y, value.z, value.w}; }

Clip read_clip(const aiAnimation& animation, const Conversion& conversion) {
  const double rate = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : default_ticks_per_second;
  Clip clip{.name = as_utf8(animation.mName.C_Str())};
  if (clip.name.starts_with("combinedAnim_") || clip.name == "3DSMasterAnim")
    clip.name.clear();  // Assimp's inventions.
  clip.source = clip.name;
  for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
    const auto node = conversion.node_named.find(channel->mNodeName.C_Str());
    if (node == conversion.node_named.end()) continue;
    const auto add_track = [&](Property property, const auto* keys, unsigned count) {
      Track& track = clip.tracks.emplace_back(node->second, property);
      for (const auto& key : std::span(keys, count)) {
        track.times.push_back(static_cast<float>(key.mTime / rate));
        track.values.push_back(key_value(key.mValue));
      }
    };
    add_track(Property::translation, channel->mPositionKeys, channel->mNumPositionKeys);
    add_track(Property::rotation, channel->mRotationKeys, channel->mNumRotationKeys);
    add_track(Property::scale, channel->mScalingKeys, channel->mNumScalingKeys);
  }
  return clip;
}

bool move_different_nodes(const std::vector<Clip>& clips) {
  std::set<std::pair<int, Property>> moved;
  return std::ranges::all_of(clips, [&](const Clip& clip) {
    return std::ranges::all_of(clip.tracks,
                               [&](const Track& track) { return moved.emplace(track.node, track.property).second; });
  });
}

/// They join the clip of their name, or the one timeline.
void add_weight_keys(const WeightClip& keys, Conversion& conversion) {
  std::vector<MorphTrack> tracks;
  for (const auto& [node, geometry] : conversion.morphed_nodes) {
    MorphTrack track = track_of(keys, geometry, conversion.morphs);
    track.node = node;
    if (!track.times.empty()) tracks.push_back(std::move(track));
  }
  if (tracks.empty()) return;
  std::vector<Clip>& clips = conversion.model.clips;
  const auto found = keys.name.empty() ? clips.begin() : std::ranges::find(clips, keys.name, &Clip::name);
  (found != clips.end() ? *found : clips.emplace_back(keys.name, keys.name)).morph_tracks = std::move(tracks);
}

}  // namespace

void convert_clips(const aiScene& scene, Conversion& conversion) {
  std::vector<Clip>& clips = conversion.model.clips;
  for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
    Clip clip = read_clip(*animation, conversion);
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  }
  // A COLLADA file that declares no clips has one timeline, which Assimp splits by node.
  if (conversion.extension == ".dae" && clips.size() > 1 && !conversion.text.contains("<animation_clip") &&
      move_different_nodes(clips)) {
    Clip whole;
    for (const Clip& clip : clips) whole.tracks.append_range(clip.tracks);
    clips = {std::move(whole)};
  }
  for (const WeightClip& keys : conversion.morphs.clips) add_weight_keys(keys, conversion);
}

}  // namespace gg::assimp
