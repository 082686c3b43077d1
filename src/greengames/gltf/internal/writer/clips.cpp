#include "greengames/gltf/internal/writer/members.hpp"
#include "greengames/gltf/spellings.hpp"
#include "greengames/model/index_or_add.hpp"
#include "greengames/model/pose.hpp"

namespace gg::gltf {
namespace {

struct Sampler {
  int input;
  int output;
  Interpolation interpolation;

  bool operator==(const Sampler&) const = default;
};

/// glTF has no clip length but the last key's time. Where no key is that late, returns the first track with its last
/// value held until then; in a clip without tracks, one that holds the first node at rest.
std::optional<Track> track_reaching_the_end(const Model& model, const Clip& clip) {
  const auto reaches = [&](const auto& track) { return track.times.back() >= clip.seconds; };
  if (std::ranges::any_of(clip.tracks, reaches) || std::ranges::any_of(clip.morph_tracks, reaches)) return std::nullopt;
  const Track rest{.node = 0, .times = {0}, .values = {get_property(model.nodes.at(0).local, Property::translation)}};
  Track track = clip.tracks.empty() ? rest : clip.tracks.front();
  if (clip.seconds <= 0) return track;
  const vec4 last = sample(track, clip.seconds);
  track.times.push_back(clip.seconds);
  if (track.interpolation == Interpolation::cubic) {
    track.values.back() = vec4(0);
    track.values.insert(track.values.end(), {vec4(0), last, vec4(0)});
  } else {
    track.values.push_back(last);
  }
  return track;
}

Sampler store(std::span<const float> times, Interpolation interpolation, const auto& values, Storage& storage,
              const auto& add_values) {
  std::span stored(values);
  if (times.size() == 1) {  // glTF forbids a spline of one key.
    if (interpolation == Interpolation::cubic) stored = stored.subspan(stored.size() / 3, stored.size() / 3);
    interpolation = Interpolation::linear;
  }
  const int input = storage.add_floats(times, 1, Use::times);
  return {input, add_values(stored), interpolation};
}

Sampler store(const Track& track, Storage& storage) {
  return store(track.times, track.interpolation, track.values, storage, [&](std::span<const vec4> values) {
    return track.property == Property::rotation ? storage.add_rotations(values)
                                                : storage.add_floats(values, 3, Use::keys);
  });
}

Sampler store(const MorphTrack& track, Storage& storage) {
  return store(track.times, track.interpolation, track.weights, storage,
               [&](std::span<const float> weights) { return storage.add_floats(weights, 1, Use::keys); });
}

std::string_view path_of(const Track& track) { return property_names[static_cast<int>(track.property)]; }
std::string_view path_of(const MorphTrack& /*track*/) { return "weights"; }

void write_clip(const Model& model, const Clip& clip, JsonWriter& json, Storage& storage) {
  std::vector<Sampler> samplers;
  const auto write_channel = [&](const auto& track) {
    const int index = index_or_add(samplers, store(track, storage));
    json.begin_object().field("sampler", index).key("target").begin_object().field("node", track.node);
    json.field("path", path_of(track)).end_object().end_object();
  };
  json.key("channels").begin_array();
  const std::optional<Track> first = track_reaching_the_end(model, clip);
  if (first) write_channel(*first);
  for (std::size_t i = first ? 1 : 0; i < clip.tracks.size(); ++i) write_channel(clip.tracks[i]);
  std::ranges::for_each(clip.morph_tracks, write_channel);
  json.end_array();
  write_extras(json, clip.extras);

  write_objects(json, "samplers", samplers, [&](const Sampler& sampler) {
    json.field("input", sampler.input).field("output", sampler.output);
    if (sampler.interpolation != Interpolation::linear) {
      json.field("interpolation", interpolation_names[static_cast<int>(sampler.interpolation)]);
    }
  });
}

}  // namespace

void write_clips(const Model& model, JsonWriter& json, Storage& storage) {
  write_objects(json, "animations", model.clips, [&](const Clip& clip) { write_clip(model, clip, json, storage); });
}

}  // namespace gg::gltf
