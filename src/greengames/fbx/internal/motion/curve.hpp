#pragma once

#include <array>
#include <span>
#include <vector>

#include "greengames/fbx/internal/scene/document.hpp"

namespace gg::fbx {

/// A jump in a curve is baked as a ramp this long, which ends this long before its key, so that a player whose clock
/// is rounded still shows the key's value at the key's time.
inline constexpr double jump_seconds = 2e-5;

/// A stretch of the file's timeline, in seconds.
struct Span {
  double start = 0;
  double end = 0;
};

/// One number as a function of time.
class Curve {
 public:
  Curve() = default;
  explicit Curve(double constant) : constant_(constant) {}
  /// Reads an `AnimationCurve`. One without keys stays at `fallback`.
  Curve(const ObjectGraph& document, int object, double fallback);

  [[nodiscard]] bool varies() const { return !times_.empty(); }
  [[nodiscard]] double at(double seconds) const { return varies() ? extrapolate(seconds) : constant_; }
  /// Merges into the sorted `times` the moments between which the curve is smooth, with its repeats over `span`.
  void add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const;

  /// The way from a key to the next.
  struct Segment {
    enum class Form : std::uint8_t { linear, hold, hold_next, cubic };
    Form form = Form::linear;
    float out_slope = 0, in_slope = 0;                ///< Per second, at its start and at its end.
    float out_weight = 1.F / 3, in_weight = 1.F / 3;  ///< The handles' reach, as fractions of its duration.
  };

 private:
  /// What happens before the first key or after the last.
  struct Beyond {
    enum class Mode : char { hold, repeat = 'R', mirror = 'M', keep_slope = 'K', accumulate = 'A' };
    Mode mode = Mode::hold;
    double cycles = 0;  ///< How often it repeats before it holds.

    Beyond() = default;
    explicit Beyond(const Record& record);
  };

  [[nodiscard]] double extrapolate(double seconds) const;
  [[nodiscard]] double interpolate(double seconds) const;
  [[nodiscard]] double edge_slope(bool at_start) const;

  double constant_ = 0;
  std::vector<double> times_;  ///< Empty where the curve is constant; otherwise at least two, never falling.
  std::vector<float> values_;
  std::vector<Segment> segments_;  ///< Empty where all are linear.
  Beyond before_, after_;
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

/// Of an `AnimationCurve`. Empty where every key is linear.
[[nodiscard]] std::vector<KeyStyle> read_key_styles(const ObjectGraph& document, const Record& curve);

/// Works out the tangents that the file leaves to the reader. Empty where `styles` is.
[[nodiscard]] std::vector<Curve::Segment> make_segments(std::span<const double> times, std::span<const float> values,
                                                        std::span<const KeyStyle> styles);

}  // namespace gg::fbx
