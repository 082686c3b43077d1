#include "greengames/model/clip_edit.hpp"

#include <algorithm>
#include <map>

#include "greengames/model/morphs.hpp"
#include "greengames/model/pose.hpp"

namespace gg {
namespace {

template <class AnyClip>
void for_each_timeline(AnyClip& clip, const auto& visit) {
  for (auto& track : clip.tracks) visit(track.times);
  for (auto& track : clip.morph_tracks) visit(track.times);
}

/// The rate of change of a spline as it arrives at a time, or else as it leaves it.
vec4 slope_at(const Track& spline, float time, bool arriving) {
  const std::vector<float>& times = spline.times;
  const std::size_t next =
      (arriving ? std::ranges::lower_bound(times, time) : std::ranges::upper_bound(times, time)) - times.begin();
  if (next == 0 || next == times.size()) return vec4(0);
  const float span = times[next] - times[next - 1], t = (time - times[next - 1]) / span;
  const vec4* keys = &spline.values[3 * next - 2];  // A value, its out-tangent, the next in-tangent, the next value.
  return 6 * t * (1 - t) * (keys[3] - keys[0]) / span + (1 - t) * (1 - 3 * t) * keys[1] + t * (3 * t - 2) * keys[2];
}

template <class Values>
bool is_constant(const Values& values, std::size_t keys, Interpolation interpolation) {
  const std::size_t width = values.size() / keys, run = interpolation == Interpolation::cubic ? width / 3 : 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool tangent = run > 0 && i % width / run != 1;
    const auto expected = tangent ? typename Values::value_type(0) : values[i % width];
    if (glm::distance(values[i], expected) > 1e-5F * std::max(1.F, glm::length(expected))) return false;
  }
  return true;
}

bool holds_still(const Track& track) { return is_constant(track.values, track.times.size(), track.interpolation); }
bool holds_still(const MorphTrack& track) {
  return is_constant(track.weights, track.times.size(), track.interpolation);
}

/// Takes from `more` the targets that `track` holds still. Returns whether both move one.
bool mix_in(MorphTrack& track, const MorphTrack& more) {
  if (holds_still(more)) return false;
  if (holds_still(track)) return track = more, false;
  bool clash = false;
  std::vector<Track> columns;
  for (std::size_t target = 0; target < count_columns(track); ++target) {
    const Track own = column_of(track, target), other = column_of(more, target);
    clash |= !holds_still(own) && !holds_still(other);
    columns.push_back(holds_still(own) && !holds_still(other) ? other : own);
  }
  track = join_columns(track.node, columns);
  return clash;
}

bool mix_in(Track& track, const Track& more) {
  if (holds_still(more) || (track.times == more.times && track.values == more.values)) return false;
  if (holds_still(track)) return track = more, false;
  return true;
}

template <class AnyTrack>
std::size_t add_tracks(std::vector<AnyTrack>& tracks, const std::vector<AnyTrack>& more, const auto& target_of) {
  std::map<decltype(target_of(more[0])), std::size_t> places;
  for (std::size_t i = 0; i < tracks.size(); ++i) places[target_of(tracks[i])] = i;
  std::size_t clashes = 0;
  for (const AnyTrack& track : more) {
    const auto place = places.find(target_of(track));
    if (place == places.end()) {
      tracks.push_back(track);
    } else if (mix_in(tracks[place->second], track)) {
      ++clashes;
    }
  }
  return clashes;
}

}  // namespace

float first_key_time(const Clip& clip) {
  float first = clip.tracks.empty() && clip.morph_tracks.empty() ? 0 : std::numeric_limits<float>::infinity();
  for_each_timeline(clip, [&](const std::vector<float>& times) { first = std::min(first, times.front()); });
  return first;
}

void shift_earlier(Clip& clip, float seconds) {
  clip.seconds = std::max(clip.seconds - seconds, 0.F);
  for_each_timeline(clip, [&](std::vector<float>& times) {
    for (std::size_t key = 0; key < times.size(); ++key) {
      times[key] -= seconds;
      if (key > 0) times[key] = std::max(times[key], std::nextafter(times[key - 1], INFINITY));
    }
    clip.seconds = std::max(clip.seconds, times.back());
  });
}

Track cut(const Track& track, float start, float seconds) {
  Track part{track.node, track.property, track.interpolation};
  const bool cubic = track.interpolation == Interpolation::cubic;
  const auto add = [&](float at, float time) {
    part.times.push_back(at);
    if (cubic) part.values.push_back(slope_at(track, time, true));
    part.values.push_back(sample(track, time));
    if (cubic) part.values.push_back(slope_at(track, time, false));
  };
  // A key within rounding of an end is that end, which matters where it is a step.
  const auto snapped = [&](float time) {
    const float rounding = 4 * std::numeric_limits<float>::epsilon() * time;
    const auto key = std::ranges::lower_bound(track.times, time - rounding);
    return key != track.times.end() && *key <= time + rounding ? *key : time;
  };
  const float from = snapped(start), to = snapped(start + seconds);
  add(0, from);
  for (auto key = std::ranges::upper_bound(track.times, from); key != track.times.end() && *key < to; ++key) {
    if (*key - start > part.times.back() && *key - start < seconds) add(*key - start, *key);
  }
  if (seconds > 0) add(seconds, to);
  // glTF has no spline of one key.
  if (cubic && part.times.size() == 1) return {part.node, part.property, Interpolation::linear, {0}, {part.values[1]}};
  return part;
}

Clip cut(const Clip& clip, float start, float seconds) {
  Clip part{.name = clip.name, .source = clip.source, .seconds = seconds, .extras = clip.extras};
  for (const Track& track : clip.tracks) part.tracks.push_back(cut(track, start, seconds));
  for (const MorphTrack& track : clip.morph_tracks) {
    std::vector<Track> columns(count_columns(track));
    for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = cut(column_of(track, i), start, seconds);
    part.morph_tracks.push_back(join_columns(track.node, columns));
  }
  return part;
}

std::size_t play_together(Clip& clip, const Clip& more) {
  clip.seconds = std::max(clip.seconds, more.seconds);
  return add_tracks(clip.tracks, more.tracks,
                    [](const Track& track) { return std::pair(track.node, track.property); }) +
         add_tracks(clip.morph_tracks, more.morph_tracks, [](const MorphTrack& track) { return track.node; });
}

std::optional<float> guess_frame_rate(const Clip& clip) {
  // Baked keys are a frame apart, and sparse ones at least fall on frames. The likeliest rates come first.
  constexpr std::array rates{30.F, 24.F, 25.F, 60.F, 50.F, 48.F, 30000.F / 1001, 24000.F / 1001, 120.F, 100.F};
  constexpr double frame_tolerance = 0.02;
  std::array<std::size_t, rates.size()> on_frame{};
  std::size_t keys = 0;
  for_each_timeline(clip, [&](const std::vector<float>& times) {
    for (const double time : times) {
      if (time == std::round(time)) continue;
      ++keys;
      for (std::size_t i = 0; i < rates.size(); ++i) {
        if (std::abs(time * rates[i] - std::round(time * rates[i])) < frame_tolerance) ++on_frame[i];
      }
    }
  });
  const auto fits = std::ranges::find_if(on_frame, [&](std::size_t count) { return 10 * count > 9 * keys; });
  return fits == on_frame.end() ? std::nullopt : std::optional(rates[fits - on_frame.begin()]);
}

}  // namespace gg
