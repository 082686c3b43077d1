// The bound is on how far any vertex moves, but keys are chosen one track at a time. So the bound is shared among the
// tracks on each chain of bones, and each share becomes a tolerance on the track's values through its leverage. A track
// that stays near one value is dropped or held; the others keep the fewest keys that follow them.
//
// That sharing is an estimate. The reduced clip is therefore posed beside its source, and the boxes that its nodes
// carry are compared. If they stray past the bound, the tolerances shrink in proportion and the clip is reduced again.
// One that never passes is kept exact.

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>

#include "greengames/fit/internal/keys/curve.hpp"
#include "greengames/fit/internal/keys/leverage.hpp"
#include "greengames/fit/internal/keys/steps.hpp"
#include "greengames/fit/internal/measure/poser.hpp"
#include "greengames/fit/internal/morphs/steps.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::fit {
namespace {

/// What a list of key times costs in the file, beyond four bytes a key: its accessor's JSON.
constexpr std::size_t time_list_bytes = 105;

/// A held value is wrong all the time, so it gets only part of a track's tolerance.
constexpr float constant_share = 0.5F;

/// A track, and the keys that it keeps.
struct Choice {
  Curve curve;
  Curve::Keys keys = curve.fewest_keys();
};

/// A track takes another's key times where that costs fewer bytes than its own. `lists` grow ever shorter.
bool borrow_keys(Choice& choice, std::span<const Choice* const> lists) {
  constexpr std::size_t most_tried = 12;
  const std::size_t value_bytes = choice.curve.bytes_per_value();
  const std::size_t own_bytes = choice.keys.size() * (value_bytes + sizeof(float)) + time_list_bytes;
  for (const Choice* other : lists | std::views::reverse | std::views::take(most_tried)) {
    if (other->keys.size() * value_bytes >= own_bytes) return false;
    if (other->curve.exact().times != choice.curve.exact().times || !choice.curve.is_followed_by(other->keys)) continue;
    choice.keys = other->keys;
    return true;
  }
  return false;
}

void append_sharing_times(std::vector<Choice> choices, std::vector<Track>& tracks) {
  std::ranges::stable_sort(choices, std::greater(), [](const Choice& choice) { return choice.keys.size(); });
  std::vector<const Choice*> lists;
  for (Choice& choice : choices) {
    if (!borrow_keys(choice, lists)) {
      const std::size_t all = choice.curve.exact().times.size();
      // The first list of a clip is made complete where that is nearly free, since every track can follow it.
      if (lists.empty() && choice.keys.size() * 10 >= all * 9) {
        choice.keys.resize(all);
        std::iota(choice.keys.begin(), choice.keys.end(), 0U);
      }
      lists.push_back(&choice);
    }
    tracks.push_back(choice.curve.with_keys(choice.keys));
  }
}

/// For each node, the most moving tracks on any chain through it from a root to a leaf.
std::vector<int> chain_lengths(const Model& model, const Clip& clip) {
  const int count = static_cast<int>(model.nodes.size());
  std::vector<int> own(count), below(count), lengths(count);
  for (const Track& track : clip.tracks) own[track.node] += track.times.size() > 1 ? 1 : 0;
  for (int node = count - 1; node >= 0; --node) {
    if (const int parent = model.nodes[node].parent; parent != none)
      below[parent] = std::max(below[parent], below[node] + own[node]);
  }
  for (int node = 0; node < count; ++node) {
    if (const int parent = model.nodes[node].parent; parent != none) own[node] += own[parent];
    lengths[node] = std::max(own[node] + below[node], 1);
  }
  return lengths;
}

/// The errors along a chain are unrelated, so each track gets `allowance` over the square root of their number.
Clip reduced(const Model& model, const Leverage& leverage, const Clip& clip, float allowance, KeyStorage storage) {
  constexpr float loosest_rotation = 0.1F;
  const std::vector<int> lengths = chain_lengths(model, clip);
  Clip result{clip.name, clip.source, clip.seconds};
  result.extras = clip.extras;
  result.tracks.reserve(clip.tracks.size());
  std::deque<Track> straightened;
  std::vector<Choice> choices;
  for (const Track& track : clip.tracks) {
    float tolerance =
        allowance / std::sqrt(static_cast<float>(lengths[track.node])) / leverage.of(track.node, track.property);
    if (track.property == Property::rotation) tolerance = std::min(tolerance, loosest_rotation);
    const vec4 first = sample(track, 0, 0);
    if (stays_near(track, get_property(model.nodes[track.node].local, track.property), constant_share * tolerance))
      continue;
    if (stays_near(track, first, constant_share * tolerance)) {
      result.tracks.push_back(
          {track.node,
           track.property,
           Interpolation::linear,
           {0},
           {rounded_key(track.property, first, storage == KeyStorage::packed ? tolerance / 4 : tolerance, storage)}});
    } else if (track.interpolation != Interpolation::cubic) {
      choices.push_back({Curve(track, tolerance, storage)});
    } else {
      Choice linear{Curve(straightened.emplace_back(linearized(track, tolerance / 4)), tolerance * 3 / 4, storage)};
      if (linear.keys.size() < track.values.size()) {
        choices.push_back(std::move(linear));
      } else {
        result.tracks.push_back(track);
      }
    }
  }
  append_sharing_times(std::move(choices), result.tracks);
  std::ranges::sort(result.tracks, {}, [](const Track& track) { return std::pair(track.node, track.property); });
  return result;
}

/// Where errors peak: the key times of the densest track, and 30 times a second where those are sparse.
std::vector<float> times_to_check(const Clip& clip) {
  std::vector<float> times =
      std::ranges::max_element(clip.tracks, {}, [](const Track& track) { return track.times.size(); })->times;
  if (static_cast<float>(times.size()) < 20 * clip.seconds) {
    for (int frame = 0; static_cast<float>(frame) < 30 * clip.seconds; ++frame)
      times.push_back(static_cast<float>(frame) / 30);
    std::ranges::sort(times);
  }
  return times;
}

/// The nodes that carry something and that the clip moves.
std::vector<int> nodes_to_check(const Model& model, const Leverage& leverage, const Clip& clip) {
  std::vector<bool> moves(model.nodes.size());
  for (const Track& track : clip.tracks) moves[track.node] = true;
  moves = Tree(model.nodes).with_descendants(std::move(moves));
  std::vector<int> nodes;
  for (int node = 0; node < std::ssize(moves); ++node) {
    if (moves[node] && !leverage.boxes()[node].empty()) nodes.push_back(node);
  }
  return nodes;
}

float error_of(const Model& model, const Leverage& leverage, const Clip& exact, const Clip& result) {
  const std::vector<int> nodes = nodes_to_check(model, leverage, exact);
  std::vector<bool> wanted(model.nodes.size());
  for (const int node : nodes) wanted[node] = true;
  wanted = Tree(model.nodes).with_ancestors(std::move(wanted));
  Poser before(model.nodes, exact.tracks, wanted), after(model.nodes, result.tracks, wanted);
  float worst = 0;
  for (const float seconds : times_to_check(exact)) {
    const auto a = before.at(seconds), b = after.at(seconds);
    for (const int node : nodes) worst = std::max(worst, squared_gap(a[node], b[node], leverage.boxes()[node]));
  }
  return std::sqrt(worst);
}

std::size_t count_keys(const std::vector<Clip>& clips) {
  std::size_t keys = 0;
  for (const Clip& clip : clips) {
    for (const Track& track : clip.tracks) keys += track.times.size();
    for (const MorphTrack& track : clip.morph_tracks) keys += track.times.size();
  }
  return keys;
}

}  // namespace

std::vector<Clip> reduce_keys(const Model& model, float tolerance, Job& job) {
  if (count_keys(model.clips) == 0) return model.clips;
  constexpr int most_attempts = 6;
  constexpr float first_allowance = 1.25F;  // Limbs are seldom straight, so most clips pass at once with this.
  const Leverage leverage(model);
  const float bound = tolerance * leverage.moving_size();
  std::vector<Clip> clips(model.clips.size());
  std::vector<float> errors(clips.size());
  job.host.for_each(clips.size(), [&](std::size_t i) {
    const Clip& exact = model.clips[i];
    float allowance = first_allowance * bound;
    for (int attempt = 0; attempt < most_attempts && !exact.tracks.empty(); ++attempt) {
      clips[i] = reduced(model, leverage, exact, allowance, job.packs() ? KeyStorage::packed : KeyStorage::plain);
      errors[i] = error_of(model, leverage, exact, clips[i]);
      if (errors[i] <= bound) return;
      allowance *= 0.85F * bound / errors[i];
    }
    clips[i] = exact;
    errors[i] = 0;
  });
  std::vector<std::vector<MorphTrack>> morph_tracks = reduce_morph_keys(model, bound, job);
  for (std::size_t i = 0; i < clips.size(); ++i) clips[i].morph_tracks = std::move(morph_tracks[i]);
  const std::size_t before = count_keys(model.clips), after = count_keys(clips);
  const float error = std::ranges::max(errors);
  if (after < before || error > 0) job.record(ReducedKeys{{before, after}}, error);
  return clips;
}

}  // namespace gg::fit
