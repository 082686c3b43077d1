#include "greengames/fit/internal/keys/curve.hpp"

#include <algorithm>

#include "greengames/fit/internal/rounding.hpp"
#include "greengames/gltf/component.hpp"
#include "greengames/gltf/filters.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/model/slerp.hpp"

namespace gg::fit {
namespace {

/// Rounding a rotation to 16 bits moves it by at most 3.1e-5.
constexpr float least_short_tolerance = 4e-5F;

/// Keys are left no more than about 60 degrees apart, so that a player that mixes rotations linearly stays close.
constexpr float least_span_cosine = 0.86F;

bool is_short(Property property, float tolerance) {
  return property == Property::rotation && tolerance >= least_short_tolerance;
}

/// Appends the keys that follow `start` up to and including `end`.
void subdivide(const Track& cubic, float start, float end, float tolerance, int splits_left, Track& linear) {
  const vec4 from = linear.values.back(), to = sample(cubic, end);
  const auto strays = [&](float fraction) {
    const vec4 straight =
        cubic.property == Property::rotation ? Slerp(from, to).at(fraction) : glm::mix(from, to, fraction);
    return squared_difference(cubic.property, straight, sample(cubic, glm::mix(start, end, fraction))) >
           tolerance * tolerance;
  };
  const float middle = (start + end) / 2;
  if (splits_left > 0 && middle > start && middle < end && (strays(0.5F) || strays(0.21F) || strays(0.79F))) {
    subdivide(cubic, start, middle, tolerance, splits_left - 1, linear);
    subdivide(cubic, middle, end, tolerance, splits_left - 1, linear);
    return;
  }
  linear.times.push_back(end);
  linear.values.push_back(to);
}

}  // namespace

bool stays_near(const Track& track, vec4 value, float tolerance) {
  const bool cubic = track.interpolation == Interpolation::cubic;
  const float length = track.times.back() - track.times.front();
  for (std::size_t i = 0; i < track.values.size(); ++i) {
    const bool is_tangent = cubic && i % 3 != 1;
    const vec4 key = track.values[i];
    const float squared =
        is_tangent ? glm::dot(key, key) * length * length : squared_difference(track.property, key, value);
    if (squared > tolerance * tolerance) return false;
  }
  return true;
}

Track linearized(const Track& cubic, float tolerance) {
  constexpr float finest_rate = 480;  // Keys a second.
  constexpr int most_splits = 12;
  Track linear{cubic.node, cubic.property, Interpolation::linear, {cubic.times[0]}, {cubic.values[1]}};
  for (std::size_t key = 1; key < cubic.times.size(); ++key) {
    const float start = cubic.times[key - 1], end = cubic.times[key];
    subdivide(cubic, start, end, tolerance, std::clamp(std::ilogb((end - start) * finest_rate), 0, most_splits),
              linear);
  }
  return linear;
}

vec4 rounded_key(Property property, vec4 value, float tolerance, KeyStorage storage) {
  const bool packed = storage == KeyStorage::packed;
  if (property != Property::rotation) return on_grid(value, grid_within(tolerance / (packed ? 1 : 8)));
  if (!is_short(property, tolerance)) return value;
  if (!packed) return gltf::snapped<std::int16_t>(value);
  // With n bits a component's step is 2^(0.5 - n), and a rotation is seldom off by more than three quarters of one.
  const int bits = std::clamp(1 - std::ilogb(tolerance), gltf::least_rotation_bits, gltf::most_rotation_bits);
  return gltf::snapped_rotation(value, bits);
}

Curve::Curve(const Track& exact, float tolerance, KeyStorage storage)
    : exact_(&exact), tolerance_(tolerance), storage_(storage), rounded_(exact.values) {
  for (vec4& value : rounded_) value = rounded_key(exact.property, value, tolerance, storage);
}

std::size_t Curve::bytes_per_value() const {
  constexpr std::size_t typical_when_packed = 3;
  if (storage_ == KeyStorage::packed) return typical_when_packed;
  return is_short(exact_->property, tolerance_) ? 8 : exact_->property == Property::rotation ? 16 : 12;
}

bool Curve::can_span(std::size_t from, std::size_t to) const {
  if (to == from + 1) return true;
  const Track& track = *exact_;
  if (track.interpolation == Interpolation::step) {
    return std::all_of(&rounded_[from], &rounded_[to], [&](vec4 value) { return value == rounded_[from]; });
  }
  const bool rotation = track.property == Property::rotation;
  const Slerp slerp(rounded_[from], rounded_[to]);
  if (rotation && slerp.cosine() < least_span_cosine) return false;
  const float per_second = 1 / (track.times[to] - track.times[from]);
  for (std::size_t key = from + 1; key < to; ++key) {
    const float fraction = (track.times[key] - track.times[from]) * per_second;
    const vec4 value = rotation ? slerp.at(fraction) : glm::mix(rounded_[from], rounded_[to], fraction);
    if (squared_difference(track.property, value, track.values[key]) > tolerance_ * tolerance_) return false;
  }
  return true;
}

Curve::Keys Curve::fewest_keys() const {
  const std::size_t last = rounded_.size() - 1;
  Keys keys{0};
  keys.reserve(rounded_.size());
  for (std::size_t from = 0; from < last; from = keys.back()) {
    // Stretches the span by growing steps until it fails, then by shrinking ones, which keeps long spans cheap.
    std::size_t good = from + 1, bad = last + 1;
    while (good + 1 < bad) {
      const std::size_t next = bad > last ? std::min(last, good + 1 + (good - from) / 4) : (good + bad) / 2;
      (can_span(from, next) ? good : bad) = next;
    }
    keys.push_back(static_cast<std::uint32_t>(good));
  }
  return keys;
}

bool Curve::is_followed_by(const Keys& keys) const {
  return std::ranges::adjacent_find(keys, [&](std::size_t from, std::size_t to) { return !can_span(from, to); }) ==
         keys.end();
}

Track Curve::with_keys(const Keys& keys) const {
  Track track{exact_->node, exact_->property, exact_->interpolation, std::vector<float>(keys.size()),
              std::vector<vec4>(keys.size())};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    track.times[i] = exact_->times[keys[i]];
    track.values[i] = rounded_[keys[i]];
  }
  return track;
}

}  // namespace gg::fit
