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
  /// Unless `exact`, times that are evenly spaced but for rounding may come back with their last bit changed.
  explicit Timeline(std::vector<float> times, bool exact = false);

  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] float operator[](std::uint32_t index) const;
  [[nodiscard]] std::size_t heap_bytes() const {
    return times_.capacity() * sizeof(float) + cells_.capacity() * sizeof(std::uint32_t);
  }

  /// Clamps to the ends; NaN is the start. With fewer than two times it gives the default.
  [[nodiscard, gnu::always_inline]] Position locate(float seconds) const {
    seconds = std::min(std::max(first_, seconds), last_);
    const float place = (seconds - first_) * rate_;
    std::uint32_t index = std::min(static_cast<std::uint32_t>(place), last_cell_);
    if (times_.empty()) return {index, place - static_cast<float>(index)};

    index = cells_[index];
    index += times_[index + 1] <= seconds;
    if (times_[index + 1] <= seconds) [[unlikely]] {
      index = std::upper_bound(&times_[index + 1], &times_[size_], seconds) - &times_[1];
    }
    if (index + 1 == size_) return {index - 1, 1};
    return {index, (seconds - times_[index]) / (times_[index + 1] - times_[index])};
  }

 private:
  float first_ = 0;
  float last_ = 0;
  float rate_ = 0;  ///< Cells a second. Evenly spaced times have a cell between each two.
  std::uint32_t size_ = 0;
  std::uint32_t last_cell_ = 0;
  std::vector<float> times_;          ///< With infinity at the end.
  std::vector<std::uint32_t> cells_;  ///< For each cell, the last time before it, or the first of all.
};

/// A number's place in a pose, counted in floats from its start.
[[nodiscard]] constexpr std::size_t slot_of(std::size_t node, Property property, std::size_t component = 0) {
  return (node / block_size * std::tuple_size_v<Pose::Block> + Pose::channel(property) + component) * block_size +
         node % block_size;
}
using Slot = std::uint16_t;

/// The most numbers that a clip's tables move: all those of 256 nodes. They are sampled on the stack.
inline constexpr std::size_t most_moving = 256 * std::tuple_size_v<Pose::Block>;

/// Numbers are written to their slots this many at a time.
inline constexpr std::size_t scatter_width = 8;

/// A set of properties for each node of a block, in four bits each.
using PropertyBits = std::uint64_t;
[[nodiscard]] constexpr unsigned bit_of(Property property) { return 1U << static_cast<unsigned>(property); }

/// The length of a quaternion, in keys.
template <class Key>
inline constexpr float full_key = std::is_integral_v<Key> ? std::numeric_limits<Key>::max() : 1;

/// The numbers that change during a clip, with a row for each time of its timeline.
///
/// Most components are interpolated each on its own, along a line. A rotation that turns too fast for that follows an
/// arc, which takes all its components that are not zero: four, or two for a hinge. A row holds every arc's first
/// component, then every second one and so on, then the hinges likewise, then the lines.
template <class Key>
struct KeyTable {
  std::uint16_t arcs = 0;
  std::uint16_t hinges = 0;
  std::uint32_t row_size = 0;
  float unit = 1;         ///< What a key of 1 stands for.
  std::vector<Key> keys;  ///< With a block of padding at the end.
};

/// A pose is the rest pose, overwritten by a row from each table, the constants and the exact tracks.
struct PackedClip {
  Timeline rows;
  KeyTable<std::int16_t> coarse;
  KeyTable<float> fine;          ///< Tracks that 16 bits would not keep within the tolerance.
  std::vector<float> constants;  ///< Padded to a whole group of `scatter_width`.
  /// For the coarse row, the fine row and the constants in turn. The last group is padded with its own first slot.
  std::vector<Slot> slots;
  std::vector<PropertyBits> touched;  ///< What may differ from the rest pose.
  std::vector<Track> exact;           ///< Tracks that no table of a sensible size would keep within the tolerance.
  std::shared_ptr<const Pose> rest;
  Timeline source_keys;
};

/// A straight line between unit quaternions whose dot product is `1 - gap` follows their arc at an even pace, when
/// taken at `fraction + gap * (linear + gap * square)`. These are the first terms of the series of
/// `tan(u * a) / tan(a)`, where `u` runs from -1 to 1 and the quaternions are `2 * a` apart.
struct ArcCorrection {
  float linear;
  float square;
};

[[nodiscard]] inline ArcCorrection arc_correction(float fraction) {
  const float u = 2 * fraction - 1, linear = (u * u - 1) * (u * (1.0F / 12));
  return {linear, linear * ((1 + u * u) * 0.2F)};
}

}  // namespace gg::anim
