#pragma once

#include <array>
#include <span>
#include <vector>

#include "greengames/anim/internal/packing/pack.hpp"

/// Moving tracks on the rows of a table, and how each is rounded.
namespace gg::anim {

/// One component as whole numbers: each stands for `low + step * number`. With no bits, it is the constant `low`.
struct Rounding {
  int bits = 0;
  float low = 0;
  float step = 0;

  [[nodiscard]] std::uint32_t number(float value) const;
  [[nodiscard]] float rounded(float value) const { return low + step * static_cast<float>(number(value)); }
};

/// A moving track's value on each row. Rotations keep to one hemisphere from row to row.
struct Column {
  Column(const BudgetedTrack& budgeted, const std::vector<float>& rows);

  /// Chooses the fewest bits that keep it within an error of `allowed`, as budgets count it.
  void round_within(float allowed);
  /// As a `BitTable` gives it back.
  [[nodiscard]] vec4 rounded(std::size_t row) const;

  [[nodiscard]] bool is_rotation() const { return source.track->property == Property::rotation; }

  BudgetedTrack source;
  std::vector<vec4> values;
  ValueRange range;
  int pivot = none;     ///< Of a rotation: the component that stays farthest above zero.
  float budget = 0;     ///< That `roundings` meet.
  bool coarse = false;  ///< Whether a `BitTable` can hold it. Otherwise it is not rounded.
  std::array<Rounding, 4> roundings;
};

/// Rounds the columns as coarsely as keeps every node within `tolerance` on every row. `still` has each node's
/// transform where no column moves it.
void round_by_measuring(std::span<Column> columns, const Rig& rig, std::vector<Transform> still, const Shell& shell,
                        float tolerance);

}  // namespace gg::anim
