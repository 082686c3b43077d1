// KHR_animation_pointer can key each morph target by itself, but a track holds all of a node's. Tracks with the same
// times and interpolation are interleaved. Others are sampled, for linear interpolation, at every one's times, just
// before each step, and along each curve.

#include <algorithm>
#include <ranges>

#include "greengames/gltf/internal/reader/parts.hpp"
#include "greengames/model/pose.hpp"

namespace gg::gltf {
namespace {

std::size_t values_per_key(Interpolation interpolation) { return interpolation == Interpolation::cubic ? 3 : 1; }

void add_sample_times(const Track& track, std::vector<float>& times) {
  constexpr int samples_per_curve = 16;
  times.append_range(track.times);
  for (std::size_t key = 1; key < track.times.size(); ++key) {
    const float from = track.times[key - 1], to = track.times[key];
    if (track.interpolation == Interpolation::step) times.push_back(std::nextafter(to, from));
    for (int i = 1; track.interpolation == Interpolation::cubic && i < samples_per_curve; ++i)
      times.push_back(from + (to - from) * static_cast<float>(i) / samples_per_curve);
  }
}

}  // namespace

MorphTrack join_weights(const GltfFile& document, const std::map<std::size_t, Track>& by_target,
                        std::span<const float> rest_weights) {
  const Track& first = by_target.begin()->second;
  bool alike = true;
  for (const Track& track : std::views::values(by_target)) {
    const bool sound = track.values.size() == track.times.size() * values_per_key(track.interpolation) &&
                       std::ranges::all_of(track.times, [](float time) { return std::abs(time) < 1e18F; }) &&
                       std::ranges::is_sorted(track.times);
    if (!sound) document.refuse("the keys of a morph weight are out of order, or do not match their times");
    alike &= track.interpolation == first.interpolation && track.times == first.times;
  }

  MorphTrack joined{none, alike ? first.interpolation : Interpolation::linear, first.times};
  if (!alike) {
    for (const Track& track : std::views::values(by_target)) add_sample_times(track, joined.times);
    std::ranges::sort(joined.times);
    joined.times.erase(std::ranges::unique(joined.times).begin(), joined.times.end());
  }
  const std::size_t width = values_per_key(joined.interpolation), runs = joined.times.size() * width;
  document.spend(std::uint64_t{runs} * rest_weights.size() * sizeof(float));
  joined.weights.resize(runs * rest_weights.size());
  for (std::size_t run = 0; run < runs; ++run) {
    const auto weights = std::span(joined.weights).subspan(run * rest_weights.size());
    if (run % width == width / 2) std::ranges::copy(rest_weights, weights.begin());
    for (const auto& [target, track] : by_target)
      weights[target] = (alike ? track.values[run] : sample(track, joined.times[run])).x;
  }
  return joined;
}

}  // namespace gg::gltf
