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
  [[nodiscard]] std::size_t heap_bytes() const;

  /// Clamps to the ends; NaN is the start. With fewer than two times it gives the default.
  [[nodiscard, gnu::always_inline]] Position locate(float seconds) const {
    seconds = std::min(std::max(first_, seconds), last_);
    const float place = (seconds - first_) * rate_;
    std::uint32_t index = std::min(static_cast<std::uint32_t>(place), last_cell_);
    if (uneven_ == nullptr) return {index, place - static_cast<float>(index)};

    const float* times = uneven_->times.data();
    index = uneven_->cells[index];
    index += times[index + 1] <= seconds;
    if (times[index + 1] <= seconds) [[unlikely]] {
      index = std::upper_bound(&times[index + 1], &times[size_], seconds) - &times[1];
    }
    if (index + 1 == size_) return {index - 1, 1};
    return {index, (seconds - times[index]) / (times[index + 1] - times[index])};
  }

 private:
  struct Uneven {
    std::vector<float> times;          ///< With infinity at the end.
    std::vector<std::uint32_t> cells;  ///< For each cell, the last time before it, or the first of all.
  };

  float first_ = 0;
  float last_ = 0;
  float rate_ = 0;  ///< Cells a second. Evenly spaced times have a cell between each two.
  std::uint32_t size_ = 0;
  std::uint32_t last_cell_ = 0;
  std::unique_ptr<const Uneven> uneven_;
};

/// Numbers a property of a node.
using Cell = std::uint16_t;
inline constexpr std::size_t cells_per_node = 3;
[[nodiscard]] constexpr std::size_t cell_of(std::size_t node, Property property) {
  return node * cells_per_node + static_cast<std::size_t>(property);
}

/// Four vectors of a block's components become its members' values, of four floats each, by transposing every square
/// of four by four. This is where a member's value then starts, in floats.
[[nodiscard]] constexpr std::size_t transposed_place(std::size_t member) {
  return member / block_size * 4 * block_size + member % 4 * block_size + member % block_size / 4 * 4;
}
[[nodiscard]] constexpr std::size_t transposed_size(std::size_t members) {
  return blocks_for(members) * 4 * block_size;
}

/// The most components that a clip's tables move: all those of 256 nodes. They are sampled on the stack.
inline constexpr std::size_t most_moving = 256 * std::tuple_size_v<Pose::Block>;

/// Takes one sampled value to its property.
struct Target {
  std::uint16_t source = 0;  ///< Its first float.
  Cell cell = 0;
  std::uint8_t order = in_order;  ///< For x, y, z and w from the last bits up, which of its floats that is.

  static constexpr std::uint8_t in_order = 0b11'10'01'00;
  static constexpr std::size_t group_size = 4;  ///< They are followed this many at a time.
};

/// A set of properties for each node of a block, in four bits each.
using PropertyBits = std::uint64_t;
[[nodiscard]] constexpr unsigned bit_of(Property property) { return 1U << static_cast<unsigned>(property); }

/// The numbers that change during a clip, each in as few bits as its range needs, with a row for each time.
///
/// A number is a field of one 32-bit word of the row, and stands for `low + step * field`. A rotation stores
/// up to three components; its pivot, a fourth that stays well above zero, follows from the unit length. A row's fields
/// are every rotation's first component, then the second and the third of those that are not hinges, then x, y and z of
/// each translation or scale.
struct BitTable {
  static constexpr int widest_field = 16;
  /// A field's word is at most this many before that of any earlier field. So one vector of words holds a vector of
  /// fields, and a shuffle does the work of a gather.
  static constexpr std::uint32_t look_back = 1;

  /// A field's code, from the last bit up: its word; how far to shift that left, and then right; and the exponent and
  /// the first digits of its step, where a float has them.
  static constexpr int word_bits = 9;
  static constexpr int shift_bits = 5;
  static constexpr std::uint32_t step_mask = ~0U << (word_bits + 2 * shift_bits);
  /// So that a code can name any word.
  static constexpr std::size_t most_fields = 2 << word_bits;

  std::uint16_t rotations = 0;
  std::uint16_t free_rotations = 0;  ///< The first ones, which are not hinges.
  std::uint16_t fields = 0;
  std::uint16_t row_words = 0;
  std::uint32_t codes_at = 0;
  /// `look_back` words of padding, the rows, every field's code, every field's `low`, and a block of padding.
  std::vector<std::uint32_t> words;
};

/// Floats, for the tracks that a `BitTable` cannot hold. A row has every rotation's x, then every y and so on, then x,
/// y and z of each translation or scale.
struct FloatTable {
  std::uint16_t rotations = 0;
  std::uint16_t row_size = 0;
  std::vector<float> keys;  ///< With a block of padding at the end.
};

/// A pose is the rest pose, overwritten by a row from each table, the constants and the exact tracks.
///
/// Sampling fills a buffer with each table's rotations, transposed, and its other numbers, and then the constants.
struct PackedClip {
  Timeline rows;
  BitTable coarse;
  FloatTable fine;
  std::vector<float> constants;       ///< Padded to a multiple of four.
  std::vector<Target> targets;        ///< The last group is filled with copies.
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
