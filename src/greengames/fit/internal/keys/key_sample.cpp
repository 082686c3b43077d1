#include "greengames/fit/internal/keys/key_sample.hpp"

#include <algorithm>

#include "greengames/fit/internal/keys/steps.hpp"

namespace gg::fit {
namespace {

constexpr std::size_t least_sampled_keys = 200'000;
/// The sample is one of this many parts: a stretch of each long clip, and some of the short ones.
constexpr int sampled_parts = 32;
constexpr float shortest_stretch = 2;  ///< Seconds.

/// A rotation may be stored in 16 bits a component, and times may be shared.
std::size_t least_bytes_of(const Clip& clip) {
  std::size_t bytes = 0;
  for (const Track& track : clip.tracks) {
    bytes += track.values.size() * (track.property == Property::rotation ? 4 * sizeof(std::int16_t) : sizeof(vec3));
  }
  return bytes;
}

Clip stretch_of(const Clip& clip, float seconds) {
  const float start = (clip.seconds - seconds) / 2;
  Clip part{.seconds = seconds};
  for (const Track& track : clip.tracks) {
    const auto key_at = [&](float time) { return std::ranges::lower_bound(track.times, time) - track.times.begin(); };
    const std::ptrdiff_t first = key_at(start), end = key_at(start + seconds);
    const std::ptrdiff_t per_key = std::ssize(track.values) / std::ssize(track.times);
    if (first == end) continue;
    Track& kept = part.tracks.emplace_back(track.node, track.property, track.interpolation);
    for (std::ptrdiff_t key = first; key < end; ++key) kept.times.push_back(track.times[key] - start);
    kept.values.assign(track.values.begin() + first * per_key, track.values.begin() + end * per_key);
  }
  return part;
}

}  // namespace

std::optional<KeySample> KeySample::of(const Model& model, std::size_t bytes) {
  std::size_t all = 0, sampled = 0;
  for (const Clip& clip : model.clips) all += least_bytes_of(clip);
  if (all <= bytes || all < least_sampled_keys * sizeof(vec3)) return std::nullopt;
  KeySample sample;
  sample.model_ = {.nodes = model.nodes, .meshes = model.meshes, .skins = model.skins};
  float owed = shortest_stretch;  // Seconds that the sample is short of its part.
  for (const Clip& clip : model.clips) {
    owed += clip.seconds / sampled_parts;
    if (owed < shortest_stretch) continue;
    const float seconds = std::min(owed, clip.seconds);
    owed -= seconds;
    sampled += least_bytes_of(sample.model_.clips.emplace_back(stretch_of(clip, seconds)));
  }
  if (sampled == 0) return std::nullopt;
  sample.scale_ = static_cast<double>(all) / static_cast<double>(sampled);
  return sample;
}

std::size_t KeySample::bytes_at(float tolerance, const Job& job) const {
  Job trial = job.branch();
  std::size_t bytes = 0;
  for (const Clip& clip : reduce_keys(model_, tolerance, trial)) bytes += least_bytes_of(clip);
  // Packed keys take a few bits each.
  constexpr double packed_share = 0.25;
  return static_cast<std::size_t>(static_cast<double>(bytes) * scale_ * (job.packs() ? packed_share : 1));
}

}  // namespace gg::fit
