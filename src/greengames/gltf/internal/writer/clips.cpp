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
  if (std::ranges::any_of(clip.tracks, [&](const Track& track) { return track.times.back() >= clip.seconds; })) {
    return std::nullopt;
  }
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

Sampler store(const Track& track, Storage& storage) {
  std::span values(track.values);
  Interpolation interpolation = track.interpolation;
  if (track.times.size() == 1) {  // glTF forbids a spline of one key.
    values = values.subspan(values.size() / 2, 1);
    interpolation = Interpolation::linear;
  }
  const int input = storage.add_floats(std::span(track.times), 1, Use::times);
  return {input,
          track.property == Property::rotation ? storage.add_floats<std::int16_t>(values, 4, Use::keys)
                                               : storage.add_floats(values, 3, Use::keys),
          interpolation};
}

void write_clip(const Model& model, const Clip& clip, JsonWriter& json, Storage& storage) {
  std::vector<Sampler> samplers;
  const auto write_channel = [&](const Track& track) {
    const int index = index_or_add(samplers, store(track, storage));
    json.begin_object().field("sampler", index).key("target").begin_object().field("node", track.node);
    json.field("path", property_names[static_cast<int>(track.property)]).end_object().end_object();
  };
  json.key("channels").begin_array();
  const std::optional<Track> first = track_reaching_the_end(model, clip);
  if (first) write_channel(*first);
  for (std::size_t i = first ? 1 : 0; i < clip.tracks.size(); ++i) write_channel(clip.tracks[i]);
  json.end_array();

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
