#pragma once

#include <array>
#include <span>

#include "greengames/fbx/internal/motion/curve.hpp"

namespace gg::fbx {

/// The arrays of an `AnimationCurve`.
struct KeyRecords {
  Record times, values, flags, data, run_lengths;
};

/// How a run of consecutive keys is interpolated.
struct KeyStyle {
  std::size_t keys = 0;
  std::uint32_t flags = 0;
  /// The slope after the key and the slope before the next one; or tension, continuity and bias.
  std::array<float, 3> data{};

  /// Whether the curve can move between two keys of one value.
  [[nodiscard]] bool may_overshoot() const;
};

/// Empty where every key is linear.
[[nodiscard]] std::vector<KeyStyle> read_key_styles(const ObjectGraph& document, const KeyRecords& records);

/// Works out the tangents that the file leaves to the reader. Empty where `styles` is.
[[nodiscard]] std::vector<Curve::Segment> make_segments(std::span<const double> times, std::span<const float> values,
                                                        std::span<const KeyStyle> styles);

}  // namespace gg::fbx
