#include <algorithm>

#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/steps.hpp"

namespace gg::retarget {

bool has_spline(std::span<const Track* const> tracks) {
  return std::ranges::contains(tracks, Interpolation::cubic, &Track::interpolation);
}

std::vector<float> sample_times(std::span<const Track* const> tracks, bool curved, float start) {
  constexpr float samples_per_second = 60, most_samples = 36'000;
  std::vector<float> times{start};
  const std::vector<float>* previous = nullptr;
  for (const Track* track : tracks) {
    if (track->times.size() == 1) continue;
    if (previous == nullptr || *previous != track->times) times.append_range(track->times);
    previous = &track->times;
    if (track->interpolation != Interpolation::step) continue;
    for (std::size_t key = 1; key < track->times.size(); ++key) {
      if (track->values[key] != track->values[key - 1]) times.push_back(std::nextafter(track->times[key], 0.F));
    }
  }
  std::ranges::sort(times);
  const float length = times.back() - start, gap = 0.1F / samples_per_second;
  const int steps = curved ? static_cast<int>(std::min(std::round(length * samples_per_second), most_samples)) : 0;
  const std::size_t keys = times.size();
  for (int step = 1; step < steps; ++step) {
    const float time = start + length * static_cast<float>(step) / static_cast<float>(steps);
    if (*std::lower_bound(times.begin(), times.begin() + keys - 1, time - gap) > time + gap) times.push_back(time);
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

void add_key(Track& track, float time, const Transform& local) {
  const vec4 value = get_property(local, track.property);
  const bool far_side =
      track.property == Property::rotation && !track.values.empty() && glm::dot(value, track.values.back()) < 0;
  track.times.push_back(time);
  track.values.push_back(far_side ? -value : value);
}

bool stays_at(const Track& track, vec4 rest, float tolerance) {
  const auto is_near = [&](vec4 value) { return glm::distance(value, rest) <= tolerance; };
  return track.interpolation != Interpolation::cubic && std::ranges::all_of(track.values, [&](vec4 value) {
           return is_near(value) || (track.property == Property::rotation && is_near(-value));
         });
}

}  // namespace gg::retarget
