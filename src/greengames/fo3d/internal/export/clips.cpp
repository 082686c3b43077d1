#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "greengames/core/limits.hpp"
#include "greengames/fo3d/internal/compose.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/profile/contract.hpp"
#include "greengames/text/unicode.hpp"

namespace gg::fo3d {
namespace {

/// How finely a child's clip is resampled where it must repeat, or stop short, to last as long as its wearer's.
constexpr float keys_per_second = 60;
constexpr float most_resampled_keys = 3600;

/// Leaves the sign of a spline's tangents to the caller.
void reverse(Track& track, float seconds) {
  std::ranges::reverse(track.times);
  for (float& time : track.times) time = seconds - time;
  std::ranges::reverse(track.values);
  if (track.interpolation == Interpolation::step) {
    // A step holds from its key onwards; played backwards, it holds up to its key.
    track.times.insert(track.times.begin(), 0);
    track.times.pop_back();
  }
}

/// Makes every track step halfway between the clip's keys, which is what nearest-key playback shows.
void snap_to_keys(Clip& clip) {
  std::set<float> keys;
  for (const Track& track : clip.tracks) keys.insert_range(track.times);
  for (Track& track : clip.tracks) {
    Track stepped{track.node, track.property, Interpolation::step};
    float previous = 0;
    for (const float key : keys) {
      const vec4 value = sample(track, key);
      if (stepped.values.empty() || value != stepped.values.back()) {
        stepped.times.push_back(stepped.values.empty() ? 0 : (previous + key) / 2);
        stepped.values.push_back(value);
      }
      previous = key;
    }
    track = std::move(stepped);
  }
}

/// A member's clip as it is seen.
Clip as_played(const Member& member, const FoundAnimation& animation) {
  Clip clip = member.body->motion.clips[animation.index];
  if (!member.body->description.interpolation) snap_to_keys(clip);
  const float speed = animation.speed * member.speed;
  for (Track& track : clip.tracks) {
    if (animation.reversed) reverse(track, clip.seconds);
    for (float& time : track.times) time /= speed;
    for (std::size_t i = 0; track.interpolation == Interpolation::cubic && i < track.values.size(); ++i) {
      if (i % 3 != 1) track.values[i] *= animation.reversed ? -speed : speed;
    }
  }
  clip.seconds /= speed;
  return clip;
}

/// A track that loops every `period`, over `seconds`.
Track looped(const Track& track, float period, float seconds) {
  const bool steps = track.interpolation == Interpolation::step;
  Track result{track.node, track.property, steps ? Interpolation::step : Interpolation::linear};
  const int count = static_cast<int>(std::min(std::ceil(seconds * keys_per_second), most_resampled_keys));
  for (int key = 0; key <= count; ++key) {
    const float time = seconds * key / count, within = std::fmod(time, period);
    result.times.push_back(time);
    result.values.push_back(sample(track, key == count && within < 1e-4F ? period : within));
  }
  return result;
}

/// What a member does during another's clip. Without an animation of its own, it holds its opening frame.
std::vector<Track> tracks_over(float seconds, const Member& member, const FoundAnimation* animation) {
  const std::optional<FoundAnimation>& opening = member.body->opening;
  if (animation == nullptr && !opening) return {};
  if (animation == nullptr) {
    const Clip& clip = member.body->motion.clips[opening->index];
    std::vector<Track> held;
    for (const Track& track : clip.tracks) {
      const vec4 value = sample(track, opening->reversed ? clip.seconds : 0);
      if (value != get_property(member.body->motion.nodes[track.node].local, track.property))
        held.push_back({track.node, track.property, Interpolation::linear, {0}, {value}});
    }
    return held;
  }
  Clip own = as_played(member, *animation);
  if (std::abs(own.seconds - seconds) < 1e-3F) return std::move(own.tracks);
  for (Track& track : own.tracks) track = looped(track, own.seconds, seconds);
  return std::move(own.tracks);
}

/// "WalkBack" gives "walk-back".
std::string id_of(std::string_view name) {
  std::string spaced;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z') spaced += ' ';
    spaced += c;
  }
  return slug(spaced);
}

/// The action's own name where it is free, then with the state's, then with a number.
std::string name_clip(const Settings& settings, AnimationKey request, const std::string& source,
                      const std::vector<Clip>& earlier) {
  std::string action = id_of(name_in(settings, action_enum, request.action));
  if (request.action == actions::idle) action = profile::character_clips[0];
  if (request.action == actions::walk) action = profile::character_clips[1];
  if (action.empty()) action = id_of(source);
  if (action.empty()) action = slug(fmt::format("action {}", request.action));
  std::string state = id_of(name_in(settings, state_enum, request.state));
  if (state.empty()) state = fmt::format("state {}", request.state);
  std::string name = action;
  for (int attempt = 1; std::ranges::contains(earlier, name, &Clip::name); ++attempt) {
    const std::string stem = slug(fmt::format("{} {}", state, action)).substr(0, limits::id_length - 8);
    name = slug(attempt == 1 ? stem : fmt::format("{} {}", stem, attempt));
  }
  return name;
}

/// The requests to export, with the unarmed state first, since it takes the plain names.
std::vector<AnimationKey> exported_requests(const Outfit& outfit) {
  std::set<AnimationKey> keys;
  for (const Member& member : outfit.members) keys.insert_range(member.body->requests());
  std::vector<AnimationKey> requests(std::from_range, keys);
  std::ranges::stable_partition(requests, [](AnimationKey key) { return key.state == states::unarmed; });
  return requests;
}

}  // namespace

std::vector<Clip> flatten_clips(const Wardrobe& wardrobe, const Outfit& outfit, std::span<const int> nodes,
                                Diagnostics& log) {
  std::vector<Clip> clips;
  std::set<std::pair<int, std::vector<const FoundAnimation*>>> exported;
  for (const AnimationKey request : exported_requests(outfit)) {
    std::vector<const FoundAnimation*> found;
    found.reserve(outfit.members.size());
    for (const Member& member : outfit.members) found.push_back(member.body->find(request));
    if (!exported.emplace(request.action, found).second) continue;  // An alias of a state that is already there.

    const std::size_t lead = std::ranges::find_if(found, std::identity()) - found.begin();
    Clip whole = as_played(outfit.members[lead], *found[lead]);
    whole.name = name_clip(wardrobe.bundle.settings, request, whole.name, clips);
    std::vector<Track> lead_tracks = std::exchange(whole.tracks, {});
    for (std::size_t index = 0; index < found.size(); ++index) {
      const Member& member = outfit.members[index];
      for (Track& track :
           index == lead ? std::exchange(lead_tracks, {}) : tracks_over(whole.seconds, member, found[index])) {
        track.node = nodes[member.first_joint + track.node];
        if (track.node != none) whole.tracks.push_back(std::move(track));
      }
    }
    if (wardrobe.layer_requests.contains(request)) {
      log.note(fmt::format("clip {} keeps this outfit, since a model cannot hold its AnimLayerValue", whole.name));
    }
    clips.push_back(std::move(whole));
  }
  return clips;
}

}  // namespace gg::fo3d
