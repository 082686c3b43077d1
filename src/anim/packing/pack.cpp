#include "greengames/anim/packing/pack.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

constexpr std::size_t floats_per_block = sizeof(Pose::Block) / sizeof(float);
/// The nodes whose numbers a `Slot` can reach.
constexpr int slotted_nodes = std::numeric_limits<Slot>::max() / floats_per_block * block_size;

bool is_rotation(const Track& track) { return track.property == Property::rotation; }
int components(const Track& track) { return is_rotation(track) ? 4 : 3; }

Slot slot_of(const Track& track, int component) {
  return static_cast<Slot>(track.node / block_size * floats_per_block +
                           (Pose::channel(track.property) + component) * block_size + track.node % block_size);
}

/// The error that rounding may leave in each of up to four components.
float rounding_budget(const BudgetedTrack& track) { return track.budget * rounding_share / 2; }

/// A moving track's value on each row. Rotations keep to one hemisphere from row to row.
struct Column {
  BudgetedTrack source;
  std::vector<vec4> values;
  ValueRange range;
  bool arc = false;

  [[nodiscard]] float magnitude() const {
    const vec4 most = glm::max(-range.low, range.high);
    return std::max({most.x, most.y, most.z});
  }
};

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
  column.arc = stray > (track.interpolation == Interpolation::cubic ? 0 : source.budget * interpolation_share);
  return column;
}

/// Stores a component that never changes, unless the rest pose has it already.
void add_constant(PackedClip& packed, const Rig& rig, const Track& track, int component, float value, float slack) {
  const float at_rest =
      rig.rest().blocks()[track.node / block_size][Pose::channel(track.property) + component][track.node % block_size];
  if (std::abs(value - at_rest) <= slack) return;
  packed.constant_slots.push_back(slot_of(track, component));
  packed.constants.push_back(value);
}

/// Fills a table in which a full key stands for `range`. Rotations may have any length, so they are
/// given the length `range`, and use every bit whatever the other properties need.
template <class Key>
void fill_table(KeyTable<Key>& table, PackedClip& packed, const Rig& rig, std::span<const Column> columns,
                float range) {
  constexpr float full = full_key<Key>;
  struct Series {
    const Column* column;
    int component;
  };
  std::vector<Series> series;
  for (int component = 0; component < 4; ++component) {
    for (const Column& column : columns) {
      if (!column.arc) continue;
      series.push_back({&column, component});
      if (component == 0) table.slots.push_back(slot_of(*column.source.track, 0));
    }
  }
  table.arcs = table.slots.size();
  for (const Column& column : columns) {
    const Track& track = *column.source.track;
    const float length = is_rotation(track) ? range : 1;
    for (int c = 0; c < components(track) && !column.arc; ++c) {
      const float spread = (column.range.high[c] - column.range.low[c]) / 2;
      const float slack = rounding_budget(column.source) - spread;
      if (slack >= 0) {
        add_constant(packed, rig, track, c, (column.range.low[c] + spread) * length, slack * length);
      } else {
        series.push_back({&column, c});
        table.slots.push_back(slot_of(track, c));
      }
    }
  }
  if (series.empty()) return;
  table.lines = table.slots.size() - table.arcs;
  if (const std::size_t used = table.lines % scatter_width; used > 0) {
    table.slots.resize(table.slots.size() + scatter_width - used, Slot{table.slots[table.slots.size() - used]});
  }
  table.slots.shrink_to_fit();

  table.unit = range / full;
  table.keys.resize(packed.rows.size() * series.size() + block_size);
  for (std::size_t s = 0; s < series.size(); ++s) {
    const Column& column = *series[s].column;
    const float factor = is_rotation(*column.source.track) ? full : full / range;
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      float key = column.values[row][series[s].component] * factor;
      if constexpr (std::is_integral_v<Key>) key = std::rint(std::clamp(key, -full, full));
      table.keys[row * series.size() + s] = static_cast<Key>(key);
    }
  }
}

void fill_tables(PackedClip& packed, const Rig& rig, std::vector<Column> columns) {
  const auto widest_range = [](const Column& column) {
    return 2 * full_key<std::int16_t> * rounding_budget(column.source);
  };
  const auto fits = [&](const Column& column, float range) {
    if (is_rotation(*column.source.track)) return widest_range(column) >= 1;
    return column.magnitude() <= range && range <= widest_range(column);
  };
  // The 16-bit range reaches as far as it can without becoming too coarse for a track that it could hold.
  float needed = 1e-3F, allowed = 1e4F;
  for (const Column& column : columns) {
    if (is_rotation(*column.source.track) || !fits(column, column.magnitude())) continue;
    needed = std::max(needed, column.magnitude());
    allowed = std::min(allowed, widest_range(column));
  }
  const float range = std::max(1e-3F, std::min(needed, allowed));
  const auto fine = std::ranges::stable_partition(columns, [&](const Column& column) { return fits(column, range); });
  fill_table(packed.coarse, packed, rig, std::span(columns.begin(), fine.begin()), range);
  fill_table(packed.fine, packed, rig, fine, 1);
}

/// Stores a track that stays within its budget of one value, and returns whether it does.
bool fold_constant(PackedClip& packed, const Rig& rig, const BudgetedTrack& budgeted) {
  const Track& track = *budgeted.track;
  const ValueRange range = value_range(track);
  const vec4 spread = (range.high - range.low) / 2.0F;
  const vec4 slack = rounding_budget(budgeted) - spread;
  if (!(std::min({slack.x, slack.y, slack.z, slack.w}) >= 0)) return false;
  for (int c = 0; c < components(track); ++c) add_constant(packed, rig, track, c, range.low[c] + spread[c], slack[c]);
  return true;
}

}  // namespace

PackedClip pack(const Rig& rig, const Clip& clip, float tolerance) {
  PackedClip packed;
  const std::vector<BudgetedTrack> tracks = share_tolerance(rig, clip, tolerance);
  packed.source_keys = Timeline(key_times(tracks));
  std::vector<BudgetedTrack> moving;
  for (const BudgetedTrack& budgeted : tracks) {
    const bool slotted = budgeted.track->node < slotted_nodes;
    if (slotted && fold_constant(packed, rig, budgeted)) continue;
    if (slotted && budgeted.budget > 0) {
      moving.push_back(budgeted);
    } else {
      packed.exact.push_back(*budgeted.track);
    }
  }

  if (const std::optional<std::vector<float>> rows = choose_rows(moving)) {
    packed.rows = Timeline(*rows);
    std::vector<Column> columns;
    columns.reserve(moving.size());
    for (const BudgetedTrack& budgeted : moving) columns.push_back(make_column(budgeted, *rows));
    fill_tables(packed, rig, std::move(columns));
  } else {
    for (const BudgetedTrack& budgeted : moving) packed.exact.push_back(*budgeted.track);
  }
  packed.constant_slots.shrink_to_fit();
  packed.constants.shrink_to_fit();
  return packed;
}

}  // namespace gg::anim
