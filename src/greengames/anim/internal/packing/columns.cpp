// A budget that is safe whatever happens wastes two bits of every key, because rounding errors seldom line up. So the
// columns start from their likely budgets, and every row is posed with and without the rounding. Where a node strays
// too far, the tracks above it are rounded more finely, down to their safe budgets at most, and the clip is posed
// again.

#include "greengames/anim/internal/packing/columns.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

/// A rotation whose every component comes nearer to zero than this has no pivot.
constexpr float least_pivot = 0.125F;
constexpr int most_rounds = 6;
/// Each round takes at least this much off a budget that failed.
constexpr float tightening = 0.85F;

/// Rounds a step up to one that a field's code can hold.
float storable(float step) {
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(step) | ~BitTable::step_mask) + 1);
}

Rounding rounding_for(float low, float high, float error) {
  constexpr float least_range = 1e-20F;  // So that a step is never subnormal.
  if (high - low <= std::max(2 * error, least_range)) return {.low = low + (high - low) / 2};
  constexpr float too_many = 1 << 30;
  const int bits =
      std::bit_width(static_cast<std::uint32_t>(std::min(std::ceil((high - low) / (2 * error)), too_many)));
  return {bits, low, storable((high - low) / static_cast<float>((1U << bits) - 1))};
}

void pose_nodes(const Rig& rig, std::span<const Transform> locals, std::span<mat4> world) {
  for (int node = 0; node < std::ssize(locals); ++node) {
    const mat4 local = to_matrix(locals[node]);
    world[node] = rig.parent(node) == none ? local : world[rig.parent(node)] * local;
  }
}

/// For each node, the largest error on any row, of itself or of a descendant.
std::vector<float> errors_below(std::span<const Column> columns, const Rig& rig, std::vector<Transform>& exact,
                                const Shell& shell) {
  std::vector<Transform> rounded = exact;
  std::vector<mat4> wanted(rig.size()), got(rig.size());
  std::vector<float> squares(rig.size());
  for (std::size_t row = 0; row < columns.front().values.size(); ++row) {
    for (const Column& column : columns) {
      const Track& track = *column.source.track;
      set_property(exact[track.node], track.property, column.values[row]);
      set_property(rounded[track.node], track.property, column.rounded(row));
    }
    pose_nodes(rig, exact, wanted);
    pose_nodes(rig, rounded, got);
    for (std::size_t node = 0; node < rig.size(); ++node) {
      const vec3 shift(got[node][3] - wanted[node][3]);
      for (int axis = 0; axis < 3; ++axis) {
        const vec3 swing = vec3(got[node][axis] - wanted[node][axis]) * shell.radii[node];
        const float square = glm::dot(shift, shift) + glm::dot(swing, swing) + 2 * std::abs(glm::dot(shift, swing));
        squares[node] = std::max(squares[node], square);
      }
    }
  }
  for (int node = static_cast<int>(rig.size()) - 1; node >= 0; --node) {
    if (rig.parent(node) != none) squares[rig.parent(node)] = std::max(squares[rig.parent(node)], squares[node]);
  }
  for (float& square : squares) square = std::sqrt(square) / shell.unit;
  return squares;
}

}  // namespace

std::uint32_t Rounding::number(float value) const {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and `lround` is a call.
  return bits == 0 ? 0 : std::min(static_cast<std::uint32_t>(0.5 + (value - low) / step), (1U << bits) - 1);
}

Column::Column(const BudgetedTrack& budgeted, const std::vector<float>& rows) : source(budgeted) {
  const Track& track = *source.track;
  const bool steps = track.interpolation == Interpolation::step;
  if (track.interpolation == Interpolation::linear && track.times == rows) values = track.values;
  for (std::size_t row = values.size(); row < rows.size(); ++row) {
    const bool before_jump = steps && row + 1 < rows.size() && rows[row + 1] == rows[row];
    values.push_back(before_jump && row > 0 ? values.back() : sample(track, rows[row]));
  }
  range = {values[0], values[0]};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    vec4& value = values[row];
    if (is_rotation()) value = glm::normalize(row > 0 && glm::dot(value, values[row - 1]) < 0 ? -value : value);
    range = {glm::min(range.low, value), glm::max(range.high, value)};
  }
  if (is_rotation()) {
    const vec4 clearance = glm::max(range.low, -range.high);
    pivot = 0;
    for (int c = 1; c < 4; ++c) pivot = clearance[c] > clearance[pivot] ? c : pivot;
    if (range.high[pivot] < 0) {
      for (vec4& value : values) value = -value;
      range = {-range.high, -range.low};
    }
  }
  round_within(source.budget);
}

void Column::round_within(float allowed) {
  budget = allowed;
  coarse = !is_rotation() || range.low[pivot] >= least_pivot;
  if (!coarse) return;
  // The pivot takes on the others' errors, and the more so the smaller it is.
  const float error = allowed * rounding_share / std::numbers::sqrt3_v<float> * (is_rotation() ? range.low[pivot] : 1);
  for (int c = 0; c < components_of(source.track->property); ++c) {
    roundings[c] = c == pivot ? Rounding() : rounding_for(range.low[c], range.high[c], error);
    coarse = coarse && roundings[c].bits <= BitTable::widest_field;
  }
}

vec4 Column::rounded(std::size_t row) const {
  if (!coarse) return values[row];
  vec4 value(0);
  for (int c = 0; c < 4; ++c) value[c] = roundings[c].rounded(values[row][c]);
  if (is_rotation()) value[pivot] = std::sqrt(std::max(1 - glm::dot(value, value), 0.0F));
  return value;
}

void round_by_measuring(std::span<Column> columns, const Rig& rig, std::vector<Transform> still, const Shell& shell,
                        float tolerance) {
  for (Column& column : columns) column.round_within(column.source.likely_budget);
  for (int round = 0;; ++round) {
    const std::vector<float> errors = errors_below(columns, rig, still, shell);
    bool changed = false;
    for (Column& column : columns) {
      const float error = errors[column.source.track->node], safe = column.source.budget;
      if (error <= tolerance || column.budget <= safe) continue;
      const float factor = round < most_rounds ? std::min(tightening, tolerance / error) : 0;
      column.round_within(std::max(safe, column.budget * factor));
      changed = true;
    }
    if (!changed) return;
  }
}

}  // namespace gg::anim
