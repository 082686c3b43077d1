// The rows start as every key time of every track. Between two rows, each spline and each fast rotation is probed
// against what the kernels would interpolate, and the gap is halved until all are within their budgets.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "greengames/anim/internal/packing/pack.hpp"
#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

/// Tables may hold this many values for each of the source's, or the flat allowance if that is more.
constexpr std::size_t most_growth = 16;
constexpr std::size_t allowed_values = 1 << 16;
constexpr int most_splits = 10;
/// Relative to a value, an error that float arithmetic alone may cause.
constexpr float float_noise = 1e-6F;

/// The farthest that the kernels' interpolation strays from a track between two rows, beyond float noise.
float excess_error(const Track& track, float from, float to) {
  const vec4 start = sample(track, from);
  vec4 end = sample(track, to);
  const bool rotation = track.property == Property::rotation;
  if (rotation && glm::dot(start, end) < 0) end = -end;
  const float gap = rotation ? 1 - glm::dot(start, end) : 0;
  float worst = 0;
  for (const float probe : {0.2F, 0.5F, 0.8F}) {
    const float seconds = std::lerp(from, to, probe), fraction = (seconds - from) / (to - from);
    const ArcCorrection arc = arc_correction(fraction);
    const vec4 wanted = sample(track, seconds);
    vec4 got = glm::mix(start, end, fraction + gap * (arc.linear + gap * arc.square));
    if (rotation) got = glm::normalize(glm::dot(got, wanted) < 0 ? -got : got);
    worst = std::max(worst, glm::distance(got, wanted) - float_noise * glm::length(wanted));
  }
  return worst * 1.2F;  // The peak may lie between the probes.
}

/// Whether interpolating between a track's own keys could fail to follow it.
bool may_need_more_rows(const BudgetedTrack& budgeted) {
  const Track& track = *budgeted.track;
  if (track.interpolation != Interpolation::linear) return track.interpolation == Interpolation::cubic;
  if (track.property != Property::rotation) return false;
  float gap = 0;
  for (std::size_t key = 1; key < track.values.size(); ++key) {
    gap = std::max(gap, 1 - std::abs(glm::dot(track.values[key - 1], track.values[key])));
  }
  return 0.01F * gap * gap * gap > budgeted.budget * interpolation_share;  // Above what `ArcCorrection` leaves.
}

struct Refiner {
  std::vector<BudgetedTrack> curves;
  std::size_t most_rows = 0;
  std::vector<float> rows;

  /// Adds the rows after `from`, up to and including `to`.
  bool add_rows(float from, float to, int halvings) {
    const float middle = std::midpoint(from, to);
    const auto followed = [&](const BudgetedTrack& curve) {
      return excess_error(*curve.track, from, to) <= curve.budget * interpolation_share;
    };
    if (middle == from || middle == to || std::ranges::all_of(curves, followed)) {
      rows.push_back(to);
      return rows.size() <= most_rows;
    }
    return halvings < most_splits && add_rows(from, middle, halvings + 1) && add_rows(middle, to, halvings + 1);
  }
};

}  // namespace

std::vector<float> key_times(std::span<const BudgetedTrack> tracks) {
  std::vector<float> times;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (i == 0 || tracks[i].track->times != tracks[i - 1].track->times) times.append_range(tracks[i].track->times);
  }
  std::ranges::sort(times);
  times.erase(std::ranges::unique(times).begin(), times.end());
  return times;
}

std::optional<std::vector<float>> choose_rows(std::span<const BudgetedTrack> tracks) {
  if (tracks.empty()) return std::vector<float>();
  Refiner refiner;
  std::vector<BudgetedTrack> stepping;
  std::size_t source_values = 0;
  for (const BudgetedTrack& budgeted : tracks) {
    source_values += budgeted.track->values.size();
    if (budgeted.track->interpolation == Interpolation::step) stepping.push_back(budgeted);
    if (may_need_more_rows(budgeted)) refiner.curves.push_back(budgeted);
  }
  const std::vector<float> keys = key_times(tracks), steps = key_times(stepping);

  refiner.most_rows = std::max(allowed_values, most_growth * source_values) / tracks.size();
  refiner.rows.push_back(keys.front());
  for (std::size_t key = 1; key < keys.size(); ++key) {
    if (!refiner.add_rows(keys[key - 1], keys[key], 0)) return std::nullopt;
    if (std::ranges::binary_search(steps, keys[key])) refiner.rows.push_back(keys[key]);
  }
  return std::move(refiner.rows);
}

}  // namespace gg::anim
