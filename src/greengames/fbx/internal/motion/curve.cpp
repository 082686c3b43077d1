#include "greengames/fbx/internal/motion/curve.hpp"

#include <algorithm>
#include <limits>

namespace gg::fbx {
namespace {

using Form = Curve::Segment::Form;

double bezier(double from, double out_handle, double in_handle, double to, double u) {
  const double v = 1 - u;
  return v * v * (v * from + 3 * u * out_handle) + u * u * (3 * v * in_handle + u * to);
}

/// The parameter at which a weighted segment has used `fraction` of its time.
double parameter_at(const Curve::Segment& segment, double fraction) {
  if (segment.out_weight == 1.F / 3 && segment.in_weight == 1.F / 3) return fraction;
  double low = 0, high = 1;
  for (int step = 0; step < 30; ++step) {
    const double middle = (low + high) / 2;
    (bezier(0, segment.out_weight, 1 - segment.in_weight, 1, middle) < fraction ? low : high) = middle;
  }
  return (low + high) / 2;
}

}  // namespace

Curve::Beyond::Beyond(const Record& record) {
  const Value type = record["Type"].value();
  const char letter = type.text().empty() ? static_cast<char>(type.integer()) : type.text()[0];
  if (!std::string_view("RMKA").contains(letter)) return;
  mode = static_cast<Mode>(letter);
  const std::int64_t count = record["Repetition"].value().integer(-1);
  cycles = count < 0 ? std::numeric_limits<double>::infinity() : static_cast<double>(count);
}

Curve::Curve(const ObjectGraph& document, int object, double fallback) : constant_(fallback) {
  const Record& record = document.record(object);
  values_ = read_array<float>(record["KeyValueFloat"]);
  if (values_.empty()) return;
  constant_ = values_.front();
  const std::vector<KeyStyle> styles = read_key_styles(document, record);
  const bool level = std::ranges::all_of(values_, [&](float value) { return value == values_.front(); });
  if (values_.size() == 1 || (level && std::ranges::none_of(styles, &KeyStyle::may_overshoot))) return;

  times_ = read_array<double>(record["KeyTime"]);
  if (times_.size() != values_.size()) refuse_damaged("an animation curve has different numbers of times and values");
  if (!std::ranges::all_of(times_, [](double ticks) { return std::abs(ticks) < 1e19; }) ||
      !std::ranges::is_sorted(times_)) {
    refuse_damaged("an animation curve has keys that run backwards in time");
  }
  for (double& time : times_) time /= document.ticks_per_second();
  segments_ = make_segments(times_, values_, styles);
  before_ = Beyond(record["Pre-Extrapolation"]);
  after_ = Beyond(record["Post-Extrapolation"]);
}

double Curve::interpolate(double seconds) const {
  const std::size_t next = std::upper_bound(times_.begin() + 1, times_.end() - 1, seconds) - times_.begin();
  const double start = times_[next - 1], end = times_[next], from = values_[next - 1], to = values_[next];
  if (seconds >= end) return to;
  if (seconds <= start) return from;
  const double duration = end - start, fraction = (seconds - start) / duration;
  const Segment segment = segments_.empty() ? Segment() : segments_[next - 1];
  switch (segment.form) {
    case Form::hold:
      return seconds < end - 1.5 * jump_seconds ? from : to;
    case Form::hold_next:
      return seconds < start + 1.5 * jump_seconds ? from : to;
    case Form::cubic:
      return bezier(from, from + duration * segment.out_slope * segment.out_weight,
                    to - duration * segment.in_slope * segment.in_weight, to, parameter_at(segment, fraction));
    default:
      return from + (to - from) * fraction;
  }
}

double Curve::edge_slope(bool at_start) const {
  const std::size_t key = at_start ? 0 : times_.size() - 2;
  const Segment segment = segments_.empty() ? Segment() : segments_[key];
  const double duration = times_[key + 1] - times_[key];
  if (segment.form == Form::cubic) return at_start ? segment.out_slope : segment.in_slope;
  return segment.form == Form::linear && duration > 0 ? (values_[key + 1] - values_[key]) / duration : 0;
}

double Curve::extrapolate(double seconds) const {
  const double first = times_.front(), last = times_.back(), period = last - first;
  if (seconds >= first && seconds <= last) return interpolate(seconds);
  const bool early = seconds < first;
  const Beyond& beyond = early ? before_ : after_;
  const double edge = early ? values_.front() : values_.back(), direction = early ? -1 : 1;
  const double distance = early ? first - seconds : seconds - last;
  if (beyond.mode == Beyond::Mode::keep_slope) return edge + direction * distance * edge_slope(early);
  if (beyond.cycles == 0 || period <= 0) return edge;

  const double cycles = std::min(distance / period, beyond.cycles), begun = std::ceil(cycles);
  double progress = cycles - begun + 1;  // Through the present cycle, away from the keys: above 0, up to 1.
  if (beyond.mode == Beyond::Mode::mirror && std::fmod(begun, 2) == 1) progress = 1 - progress;
  const double value = interpolate(early ? last - progress * period : first + progress * period);
  const double gain = beyond.mode == Beyond::Mode::accumulate ? values_.back() - values_.front() : 0;
  return value + direction * begun * gain;
}

void Curve::add_breaks(const ObjectGraph& document, Span span, std::vector<double>& times) const {
  if (!varies()) return;
  std::vector<double> own = times_;
  for (std::size_t key = 0; key < segments_.size(); ++key) {
    if (values_[key] == values_[key + 1]) continue;
    for (const double gap : {jump_seconds, 2 * jump_seconds}) {
      if (segments_[key].form == Form::hold) own.push_back(times_[key + 1] - gap);
      if (segments_[key].form == Form::hold_next) own.push_back(times_[key] + gap);
    }
  }

  const double first = times_.front(), last = times_.back(), period = last - first;
  const std::size_t in_cycle = own.size();
  for (const double direction : {-1.0, 1.0}) {
    const Beyond& beyond = direction < 0 ? before_ : after_;
    if (beyond.mode == Beyond::Mode::keep_slope || period <= 0) continue;
    const double near = direction < 0 ? first - span.end : span.start - last;
    const double skipped = std::max(0.0, std::floor(near / period));
    const double count = std::min(beyond.cycles, std::ceil((near + span.end - span.start) / period)) - skipped;
    if (count <= 0) continue;
    document.spend(static_cast<std::uint64_t>(std::min(count * static_cast<double>(in_cycle), 1e15)));
    for (std::size_t i = 1; i <= static_cast<std::size_t>(count); ++i) {
      const double cycle = skipped + static_cast<double>(i), shift = direction * cycle * period;
      const bool mirrored = beyond.mode == Beyond::Mode::mirror && std::fmod(cycle, 2) == 1;
      for (std::size_t k = 0; k < in_cycle; ++k) own.push_back(shift + (mirrored ? first + last - own[k] : own[k]));
      if (beyond.mode != Beyond::Mode::repeat) continue;
      for (const double side : {-jump_seconds, jump_seconds})
        own.push_back(shift + (direction < 0 ? last : first) + side);
    }
  }
  if (own.size() > times_.size()) std::ranges::sort(own);
  std::vector<double> merged;
  merged.reserve(own.size() + times.size());
  std::ranges::set_union(times, own, std::back_inserter(merged));
  times = std::move(merged);
}

}  // namespace gg::fbx
