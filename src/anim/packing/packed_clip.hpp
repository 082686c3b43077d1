#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

#include "greengames/anim/rig.hpp"

namespace gg::anim {

/// Rising times. Where they are evenly spaced, only the spacing is stored.
class Timeline {
 public:
  struct Position {
    std::uint32_t index = 0;
    float fraction = 0;  ///< Of the way to the next time.
  };

  Timeline() = default;
  /// A time that is there twice is a jump, and belongs to the later of the two.
  explicit Timeline(std::vector<float> times);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] float operator[](std::uint32_t index) const;
  [[nodiscard]] std::size_t heap_bytes() const { return times_.capacity() * sizeof(float); }

  /// Clamps to the ends; NaN is the start. With fewer than two times it gives the default.
  [[nodiscard]] Position locate(float seconds) const {
    seconds = std::min(std::max(first_, seconds), last_);
    if (times_.empty()) {
      const float place = (seconds - first_) * rate_;
      const std::uint32_t index = std::min(static_cast<std::uint32_t>(place), last_span_);
      return {index, place - static_cast<float>(index)};
    }
    std::uint32_t index = 0;
    for (std::uint32_t left = size_ - 1; left > 1; left -= left / 2) {
      index += times_[index + left / 2] <= seconds ? left / 2 : 0;
    }
    const float from = times_[index], to = times_[index + 1];
    return {index, seconds < to ? (seconds - from) / (to - from) : 1};
  }

 private:
  float first_ = 0;
  float last_ = 0;
  float rate_ = 0;
  std::uint32_t size_ = 0;
  std::uint32_t last_span_ = 0;
  std::vector<float> times_;
};

/// A number's place in a pose, counted in floats from its start.
using Slot = std::uint16_t;

/// Sampled numbers are written to their slots this many at a time.
inline constexpr std::size_t scatter_width = 8;

/// The length of a quaternion, in keys.
template <class Key>
inline constexpr float full_key = std::is_integral_v<Key> ? std::numeric_limits<Key>::max() : 1;

/// The numbers that change during a clip, with a row for each time of its timeline.
///
/// A row holds all x, then all y, z and w of the *arcs*, which are the rotations that turn too fast for a straight
/// line to follow. Then come the *lines*: single components of any property, interpolated each on its own.
template <class Key>
struct KeyTable {
  std::uint32_t arcs = 0;
  std::uint32_t lines = 0;
  float unit = 1;           ///< What a key of 1 stands for.
  std::vector<Key> keys;    ///< With a block of padding at the end.
  std::vector<Slot> slots;  ///< Each arc's x, then each line, then the last line's group padded with its first slot.

  [[nodiscard]] std::size_t row_size() const { return 4 * arcs + lines; }
};

/// A pose is the rest pose, overwritten by the constants, the two tables and the exact tracks.
struct PackedClip {
  std::shared_ptr<const Pose> rest;
  Timeline rows;
  KeyTable<std::int16_t> coarse;
  std::vector<Slot> constant_slots;
  std::vector<float> constants;
  KeyTable<float> fine;      ///< Tracks that 16 bits would not keep within the tolerance.
  std::vector<Track> exact;  ///< Tracks that no table of a sensible size would.
  Timeline source_keys;
};

/// A straight line between unit quaternions whose dot product is `1 - gap` follows their arc at an even pace, when
/// taken at `fraction + gap * (linear + gap * square)`. These are the first terms of the series of
/// `tan(u * a) / tan(a)`, where `u` runs from -1 to 1 and the quaternions are `2 * a` apart.
struct ArcCorrection {
  float linear;
  float square;

  explicit ArcCorrection(float fraction) {
    const float u = 2 * fraction - 1;
    linear = u * (u * u - 1) * (1.0F / 12);
    square = linear * (1 + u * u) * 0.2F;
  }
};

}  // namespace gg::anim
