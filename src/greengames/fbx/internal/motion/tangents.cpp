#include <algorithm>
#include <bit>

#include "greengames/fbx/internal/motion/curve.hpp"

namespace gg::fbx {
namespace {

using Segment = Curve::Segment;

/// The bits of `KeyAttrFlags`, from Autodesk's description of `FbxAnimCurveDef`.
namespace flag {
constexpr std::uint32_t constant = 0x2, cubic = 0x8, constant_next = 0x100;
constexpr std::uint32_t automatic = 0x100, tcb = 0x200, user = 0x400, clamp = 0x1000, time_independent = 0x2000,
                        progressive = 0x4000;
constexpr std::uint32_t weighted_out = 0x1000000, weighted_next_in = 0x2000000;
}  // namespace flag

/// One key and its neighbours. At either end of the curve, the missing side has no duration.
struct Neighbourhood {
  double rise_before = 0, rise_after = 0, time_before = 0, time_after = 0;

  [[nodiscard]] double slope_before() const { return time_before > 0 ? rise_before / time_before : 0; }
  [[nodiscard]] double slope_after() const { return time_after > 0 ? rise_after / time_after : 0; }
  [[nodiscard]] bool at_end() const { return time_before <= 0 || time_after <= 0; }
};

/// The slopes before and after a key whose tangent is automatic. In such a key the stored numbers are no slopes, but
/// percentages by which each side leans towards the next key's value.
dvec2 auto_slopes(const Neighbourhood& key, std::uint32_t flags, dvec2 lean) {
  const double before = key.slope_before(), after = key.slope_after();
  const bool progressive = (flags & flag::progressive) != 0;
  if (key.at_end()) return dvec2(progressive ? 0 : before + after);
  if ((flags & flag::clamp) != 0 && (key.rise_before == 0 || key.rise_after == 0)) return dvec2(0);
  const double across = (key.rise_before + key.rise_after) / (key.time_before + key.time_after);
  if (progressive) {  // Neither handle may pass its neighbour's value.
    const double steepest = before * after <= 0 ? 0 : 3 * std::min(std::abs(before), std::abs(after));
    return dvec2(std::clamp(across, -steepest, steepest));
  }
  if ((flags & flag::time_independent) != 0 && lean == dvec2(0)) return dvec2(across);
  return (before + after) / 2 + (after - before) * lean / 200.0;
}

/// Kochanek and Bartels' slope on one side of a key: `side` is -1 before it and 1 after it.
double tcb_slope(const Neighbourhood& key, const std::array<float, 3>& data, double side) {
  const auto [tension, continuity, bias] = data;
  const double sum = (1 + side * continuity) * (1 + bias) * key.slope_before() +
                     (1 - side * continuity) * (1 - bias) * key.slope_after();
  return (1 - tension) * (key.at_end() ? sum : sum / 2);
}

bool is_automatic(const KeyStyle& style) {
  return (style.flags & (flag::cubic | flag::automatic)) == (flag::cubic | flag::automatic);
}

/// All but the slopes that depend on other keys.
Segment segment_of(const KeyStyle& style) {
  if ((style.flags & flag::constant) != 0) {
    return {(style.flags & flag::constant_next) != 0 ? Segment::Form::hold_next : Segment::Form::hold};
  }
  if ((style.flags & flag::cubic) == 0) return {};
  Segment segment{Segment::Form::cubic, style.data[0], style.data[1]};
  if ((style.flags & flag::tcb) != 0) return segment;
  // The third float is really two 16-bit weights, in 9,999ths.
  const auto packed = std::bit_cast<std::uint32_t>(style.data[2]);
  const auto weight = [](std::uint32_t bits) { return std::clamp(static_cast<float>(bits) / 9999, 1e-4F, 1.F); };
  if ((style.flags & flag::weighted_out) != 0) segment.out_weight = weight(packed & 0xFFFF);
  if ((style.flags & flag::weighted_next_in) != 0) segment.in_weight = weight(packed >> 16);
  return segment;
}

}  // namespace

bool KeyStyle::may_overshoot() const { return (flags & flag::cubic) != 0 && (data[0] != 0 || data[1] != 0); }

std::vector<KeyStyle> read_key_styles(const ObjectGraph& document, const Record& curve) {
  const std::vector<std::int32_t> flags = read_array<std::int32_t>(curve["KeyAttrFlags"]);
  if (std::ranges::none_of(flags, [](std::uint32_t bits) { return (bits & (flag::constant | flag::cubic)) != 0; }))
    return {};
  const std::vector<std::int32_t> lengths = read_array<std::int32_t>(curve["KeyAttrRefCount"]);
  std::vector<float> data;
  if (document.file().prints_float_bits()) {
    // Some writers print real numbers all the same. Bits are whole, and too large to be a slope or too small to matter.
    for (const double number : read_array<double>(curve["KeyAttrDataFloat"])) {
      const bool bits = std::abs(number) >= 1 << 23 && std::abs(number) < 0x1p32;
      data.push_back(bits ? std::bit_cast<float>(static_cast<std::uint32_t>(static_cast<std::int64_t>(number)))
                          : static_cast<float>(number));
    }
  } else {
    data = read_array<float>(curve["KeyAttrDataFloat"]);
  }
  if (lengths.size() != flags.size() || data.size() < 4 * flags.size()) {
    refuse_damaged("an animation curve has key attributes of different lengths");
  }
  std::vector<KeyStyle> styles(flags.size());
  for (std::size_t i = 0; i < styles.size(); ++i) {
    styles[i] = {static_cast<std::size_t>(std::max(lengths[i], 0)),
                 static_cast<std::uint32_t>(flags[i]),
                 {data[4 * i], data[4 * i + 1], data[4 * i + 2]}};
  }
  return styles;
}

std::vector<Segment> make_segments(std::span<const double> times, std::span<const float> values,
                                   std::span<const KeyStyle> styles) {
  if (styles.empty()) return {};
  std::vector<const KeyStyle*> style_of;
  for (const KeyStyle& style : styles) style_of.resize(std::min(style_of.size() + style.keys, times.size()), &style);
  style_of.resize(times.size(), &styles.back());
  std::vector<Segment> segments(times.size());
  std::ranges::transform(style_of, segments.begin(), [](const KeyStyle* style) { return segment_of(*style); });

  for (std::size_t key = 0; key < times.size(); ++key) {
    const std::size_t previous = key == 0 ? 0 : key - 1, next = std::min(key + 1, times.size() - 1);
    // A key that is not cubic has no tangent mode, so the curve arrives there as it left the key before.
    const KeyStyle& style = *style_of[(style_of[key]->flags & flag::cubic) != 0 ? key : previous];
    if ((style.flags & flag::cubic) == 0 || (style.flags & flag::user) != 0) continue;
    const Neighbourhood around{values[key] - values[previous], values[next] - values[key], times[key] - times[previous],
                               times[next] - times[key]};
    Segment unused;
    Segment &arriving = key == 0 ? unused : segments[previous], &leaving = segments[key];
    if ((style.flags & flag::tcb) != 0) {
      arriving.in_slope = tcb_slope(around, style.data, -1);
      leaving.out_slope = tcb_slope(around, style.data, 1);
    } else if (is_automatic(style)) {
      const dvec2 lean(is_automatic(*style_of[previous]) ? -style_of[previous]->data[1] : 0, style.data[0]);
      const dvec2 slopes = auto_slopes(around, style.flags, lean);
      arriving.in_slope = slopes.x;
      leaving.out_slope = slopes.y;
    }
  }
  segments.pop_back();
  return segments;
}

}  // namespace gg::fbx
