// A track that stays within its budget of one value becomes constants, or nothing where the rest pose has that value.
// The others are sampled on shared rows of time, and each of their components that moves becomes a column of a table:
// of 16-bit keys where that rounding is within the budget, and otherwise of floats. Sampling is then one interpolation
// between two rows, and a scatter of the results into a pose. A track that no table can hold is kept as it is.

#include "greengames/anim/internal/packing/pack.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

bool is_rotation(const Track& track) { return track.property == Property::rotation; }

/// The error that rounding may leave in each of up to four components.
float rounding_budget(const BudgetedTrack& track) { return track.budget * rounding_share / 2; }

/// A moving track's value on each row. Rotations keep to one hemisphere from row to row.
struct Column {
  BudgetedTrack source;
  std::vector<vec4> values;
  ValueRange range;
  int arc_size = 0;  ///< As in `KeyTable`: 4, 2 for a hinge, or 0 for lines.

  [[nodiscard]] bool is_zero(int component) const {
    return std::max(-range.low[component], range.high[component]) <= rounding_budget(source);
  }
  [[nodiscard]] float magnitude() const {
    const vec4 most = glm::max(-range.low, range.high);
    return std::max({most.x, most.y, most.z});
  }
  /// The widest range that 16 bits may span and still round it within its budget.
  [[nodiscard]] float widest_range() const { return 2 * full_key<std::int16_t> * rounding_budget(source); }
  [[nodiscard]] bool fits(float coarse_range) const {
    if (is_rotation(*source.track)) return widest_range() >= 1;
    return magnitude() <= coarse_range && coarse_range <= widest_range();
  }
};

/// The 16-bit range reaches as far as it can without becoming too coarse for a track that it could hold.
float coarse_range(std::span<const Column> columns) {
  constexpr float least = 1e-3F, most = 1e4F;
  float needed = 1, allowed = most;
  for (const Column& column : columns) {
    if (is_rotation(*column.source.track) || !column.fits(column.magnitude())) continue;
    needed = std::max(needed, column.magnitude());
    allowed = std::min(allowed, column.widest_range());
  }
  return std::max(least, std::min(needed, allowed));
}

Column make_column(const BudgetedTrack& source, const std::vector<float>& rows) {
  const Track& track = *source.track;
  Column column{source};
  const bool steps = track.interpolation == Interpolation::step;
  if (track.interpolation == Interpolation::linear && track.times == rows) column.values = track.values;
  for (std::size_t row = column.values.size(); row < rows.size(); ++row) {
    const bool before_jump = steps && row + 1 < rows.size() && rows[row + 1] == rows[row];
    column.values.push_back(before_jump ? column.values.back() : sample(track, rows[row]));
  }

  float gap = 0;
  column.range = {column.values[0], column.values[0]};
  for (std::size_t row = 1; row < rows.size(); ++row) {
    vec4& value = column.values[row];
    if (is_rotation(track)) {
      const float cosine = glm::dot(value, column.values[row - 1]);
      if (cosine < 0) value = -value;
      if (!steps) gap = std::max(gap, 1 - std::abs(cosine));
    }
    column.range = {glm::min(column.range.low, value), glm::max(column.range.high, value)};
  }
  // How far a straight line strays from the arc. A cubic track has spent that part of its budget already.
  const float stray = 0.06F * gap * std::sqrt(gap);
  if (stray > (track.interpolation == Interpolation::cubic ? 0 : source.budget * interpolation_share)) {
    column.arc_size = column.is_zero(0) + column.is_zero(1) + column.is_zero(2) + column.is_zero(3) == 2 ? 2 : 4;
  }
  return column;
}

/// One component of a column.
struct Series {
  const Column* column;
  int component;
};

/// The components of the arcs of one size, in the order of a row.
std::vector<Series> arc_series(std::span<const Column> columns, int size) {
  std::vector<Series> series;
  for (int place = 0; place < size; ++place) {
    for (const Column& column : columns) {
      for (int component = 0, kept = 0; component < 4 && column.arc_size == size; ++component) {
        if ((size == 4 || !column.is_zero(component)) && kept++ == place) series.push_back({&column, component});
      }
    }
  }
  return series;
}

class Packer {
 public:
  explicit Packer(const Rig& rig) : rest_(rig.rest()) { packed_.touched.resize(rest_.blocks().size()); }

  PackedClip run(std::span<const BudgetedTrack> tracks) && {
    // A time just short of a step would show the key before it.
    const auto steps = [](const BudgetedTrack& budgeted) {
      return budgeted.track->interpolation == Interpolation::step;
    };
    packed_.source_keys = Timeline(key_times(tracks), std::ranges::any_of(tracks, steps));
    std::vector<BudgetedTrack> moving;
    std::size_t numbers = 0;
    for (const BudgetedTrack& budgeted : tracks) {
      const Track& track = *budgeted.track;
      numbers += components_of(track.property);
      const bool room = numbers <= most_moving && std::in_range<Slot>(slot_of(track.node, Property::scale, 2));
      if (room && fold_constant(budgeted)) continue;
      if (room && budgeted.budget > 0) {
        moving.push_back(budgeted);
      } else {
        keep_exact(track);
      }
    }
    if (const std::optional<std::vector<float>> rows = choose_rows(moving)) {
      fill_tables(moving, *rows);
    } else {
      for (const BudgetedTrack& budgeted : moving) keep_exact(*budgeted.track);
    }

    std::vector<Slot>& slots = packed_.slots;
    for (const auto& [slot, value] : constants_) {
      slots.push_back(slot);
      packed_.constants.push_back(value);
    }
    if (const std::size_t used = slots.size() % scatter_width; used > 0) {
      slots.resize(slots.size() + scatter_width - used, Slot{slots[slots.size() - used]});
    }
    slots.shrink_to_fit();
    packed_.constants.resize((constants_.size() + scatter_width - 1) / scatter_width * scatter_width);
    packed_.constants.shrink_to_fit();
    return std::move(packed_);
  }

 private:
  /// Notes that a track's property leaves the rest pose, and returns a component's slot.
  Slot touch(const Track& track, int component) {
    packed_.touched[track.node / block_size] |= PropertyBits{bit_of(track.property)} << (track.node % block_size * 4);
    return static_cast<Slot>(slot_of(track.node, track.property, component));
  }

  void keep_exact(const Track& track) {
    touch(track, 0);
    packed_.exact.push_back(track);
  }

  /// Stores a component that never changes, unless the rest pose has it already.
  void add_constant(const Track& track, int component, float value, float slack) {
    const Lanes& at_rest = rest_.blocks()[track.node / block_size][Pose::channel(track.property) + component];
    if (std::abs(value - at_rest[track.node % block_size]) <= slack) return;
    constants_[touch(track, component)] = value;
  }

  /// Stores a track that stays within its budget of one value, and returns whether it does.
  bool fold_constant(const BudgetedTrack& budgeted) {
    const Track& track = *budgeted.track;
    const ValueRange range = value_range(track);
    const vec4 spread = (range.high - range.low) / 2.0F;
    const vec4 slack = rounding_budget(budgeted) - spread;
    if (!(std::min({slack.x, slack.y, slack.z, slack.w}) >= 0)) return false;
    for (int c = 0; c < components_of(track.property); ++c) add_constant(track, c, range.low[c] + spread[c], slack[c]);
    return true;
  }

  void fill_tables(std::span<const BudgetedTrack> tracks, const std::vector<float>& rows) {
    packed_.rows = Timeline(rows);
    std::vector<Column> columns;
    columns.reserve(tracks.size());
    for (const BudgetedTrack& budgeted : tracks) columns.push_back(make_column(budgeted, rows));
    const float range = coarse_range(columns);
    const auto fine = std::ranges::stable_partition(columns, [&](const Column& column) { return column.fits(range); });
    fill_table(packed_.coarse, std::span(columns.begin(), fine.begin()), range);
    fill_table(packed_.fine, fine, 1);
  }

  /// Fills a table in which a full key stands for `range`. Rotations may have any length, so they are given that
  /// length, and use every bit whatever the other properties need.
  template <class Key>
  void fill_table(KeyTable<Key>& table, std::span<const Column> columns, float range) {
    std::vector<Series> series = arc_series(columns, 4);
    table.arcs = series.size() / 4;
    series.append_range(arc_series(columns, 2));
    table.hinges = series.size() / 2 - 2 * table.arcs;
    for (const Column& column : columns) {
      const Track& track = *column.source.track;
      const float length = is_rotation(track) ? range : 1;
      for (int c = 0; c < components_of(track.property) && column.arc_size < 4; ++c) {
        const float spread = (column.range.high[c] - column.range.low[c]) / 2;
        const float slack = rounding_budget(column.source) - spread;
        if (column.arc_size == 0 ? slack >= 0 : column.is_zero(c)) {
          add_constant(track, c, (column.range.low[c] + spread) * length, slack * length);
        } else if (column.arc_size == 0) {
          series.push_back({&column, c});
        }
      }
    }
    if (series.empty()) return;
    // Stores to one cache line are faster one after the other.
    std::ranges::sort(std::span(series).subspan(4 * table.arcs + 2 * table.hinges), {}, [](const Series& line) {
      return slot_of(line.column->source.track->node, line.column->source.track->property, line.component);
    });

    constexpr float full = full_key<Key>;
    table.row_size = series.size();
    table.unit = range / full;
    table.keys.resize(packed_.rows.size() * series.size() + block_size);
    for (std::size_t s = 0; s < series.size(); ++s) {
      const auto [column, component] = series[s];
      packed_.slots.push_back(touch(*column->source.track, component));
      const float factor = is_rotation(*column->source.track) ? full : full / range;
      for (std::size_t row = 0; row < column->values.size(); ++row) {
        float key = column->values[row][component] * factor;
        if constexpr (std::is_integral_v<Key>) key = std::rint(std::clamp(key, -full, full));
        table.keys[row * series.size() + s] = static_cast<Key>(key);
      }
    }
  }

  const Pose& rest_;
  PackedClip packed_;
  std::map<Slot, float> constants_;
};

}  // namespace

PackedClip pack(const Rig& rig, const Clip& clip, float tolerance) {
  return Packer(rig).run(share_tolerance(rig, clip, tolerance));
}

}  // namespace gg::anim
