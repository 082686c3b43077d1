// A track that only jitters becomes constants, or nothing where the rest pose has that value. The others are sampled on
// shared rows of time, and each of their components that moves becomes a field of a table, of as few bits as its range
// and its budget need, or else a float. Sampling is then one interpolation between two rows, and a scatter of the
// results into a pose. A track that no table can hold is kept as it is.

#include "greengames/anim/internal/packing/pack.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <ranges>
#include <utility>

#include "greengames/anim/internal/packing/columns.hpp"
#include "greengames/model/pose.hpp"

namespace gg::anim {
namespace {

/// The part of the tolerance that rounding gets on the rows of a clip without splines. The rest is for in between.
constexpr float share_on_rows = 0.97F;
/// Measuring poses every node on every row. It is not worth more nodes than this for each track that moves.
constexpr std::size_t most_nodes_per_column = 256;

/// The part of a budget that is not worth a constant or a field.
constexpr float negligible_share = 1.0F / 64;

/// One component of a column.
struct Series {
  const Column* column;
  int component;

  [[nodiscard]] const Rounding& rounding() const { return column->roundings[component]; }
};

/// The components that a rotation stores: first those that are not zero throughout.
struct StoredRotation {
  explicit StoredRotation(const Column& of) : column(&of) {
    for (int c = 0, stored = 0; c < 4; ++c) {
      if (c != of.pivot) components[stored++] = c;
    }
    const auto matters = [&](int c) {
      return of.roundings[c].bits > 0 || std::abs(of.roundings[c].low) > of.source.budget * negligible_share;
    };
    is_hinge = std::ranges::stable_partition(components, matters).size() >= 2;
  }

  /// As in `Target`, for a value that has the stored components and then the pivot.
  [[nodiscard]] std::uint8_t order() const {
    return 1 << 2 * components[1] | 2 << 2 * components[2] | 3 << 2 * column->pivot;
  }

  const Column* column;
  std::array<int, 3> components{};
  bool is_hinge;
};

/// Gives each field the first word in reach that has room for it, and fills the table's codes and rows.
void fill_fields(BitTable& table, std::span<const Series> fields, std::size_t rows) {
  constexpr int word_size = 32;
  std::vector<int> used{0};
  std::vector<std::pair<std::uint32_t, int>> places;
  for (const Series& field : fields) {
    auto word = static_cast<std::uint32_t>(used.size() - std::min<std::size_t>(used.size(), 1 + BitTable::look_back));
    while (word < used.size() && used[word] + field.rounding().bits > word_size) ++word;
    if (word == used.size()) used.push_back(0);
    places.emplace_back(word, used[word]);
    used[word] += field.rounding().bits;
  }
  table.fields = fields.size();
  table.row_words = used.size();
  table.codes_at = BitTable::look_back + rows * table.row_words;
  table.words.resize(table.codes_at + 2 * fields.size() + block_size);
  for (std::size_t f = 0; f < fields.size(); ++f) {
    const auto [word, shift] = places[f];
    const Rounding& rounding = fields[f].rounding();
    table.words[table.codes_at + fields.size() + f] = std::bit_cast<std::uint32_t>(rounding.low);
    table.words[table.codes_at + f] = word;
    if (rounding.bits == 0) continue;
    const int right = word_size - rounding.bits, left = right - shift;
    table.words[table.codes_at + f] |=
        std::bit_cast<std::uint32_t>(rounding.step) | (right << BitTable::shift_bits | left) << BitTable::word_bits;
    for (std::size_t row = 0; row < rows; ++row) {
      table.words[BitTable::look_back + row * table.row_words + word] |=
          rounding.number(fields[f].column->values[row][fields[f].component]) << shift;
    }
  }
}

class Packer {
 public:
  Packer(const Rig& rig, const Clip& clip, float tolerance)
      : rig_(rig), rest_(rig.rest()), tolerance_(tolerance), budgets_(share_tolerance(rig, clip, tolerance)) {
    packed_.touched.resize(rest_.blocks().size());
  }

  PackedClip run() && {
    const std::span<const BudgetedTrack> tracks = budgets_.tracks;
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
      const bool room = numbers <= most_moving && std::in_range<Cell>(cell_of(track.node, track.property));
      if (room && !budgeted.moves && fold_constant(budgeted)) continue;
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

    for (const auto& [track, value] : constants_) {
      add_target(*track, sampled_ + packed_.constants.size());
      packed_.constants.append_range(std::span(&value.x, components_of(track->property)));
    }
    packed_.constants.resize((packed_.constants.size() + 3) / 4 * 4);
    packed_.constants.shrink_to_fit();
    while (packed_.targets.size() % Target::group_size != 0) packed_.targets.push_back(packed_.targets.back());
    packed_.targets.shrink_to_fit();
    return std::move(packed_);
  }

 private:
  /// Notes that a track's property leaves the rest pose.
  void touch(const Track& track) {
    packed_.touched[track.node / block_size] |= PropertyBits{bit_of(track.property)} << (track.node % block_size * 4);
  }

  void add_target(const Track& track, std::size_t source, std::uint8_t order = Target::in_order) {
    touch(track);
    packed_.targets.emplace_back(source, cell_of(track.node, track.property), order);
  }

  void keep_exact(const Track& track) {
    touch(track);
    packed_.exact.push_back(track);
  }

  /// Stores a value that never changes, unless the rest pose has it already.
  void add_constant(const Track& track, vec4 value, vec4 slack) {
    const vec4 at_rest = get_property(rest_.get(track.node), track.property);
    if (glm::any(glm::greaterThan(glm::abs(value - at_rest), slack))) constants_.emplace_back(&track, value);
  }

  /// Stores a track that stays within its budget of one value, and returns whether it does.
  bool fold_constant(const BudgetedTrack& budgeted) {
    const ValueRange range = value_range(*budgeted.track);
    const vec4 spread = (range.high - range.low) / 2.0F;
    const vec4 slack = budgeted.budget * rounding_share / 2 - spread;
    if (!(std::min({slack.x, slack.y, slack.z, slack.w}) >= 0)) return false;
    add_constant(*budgeted.track, range.low + spread, slack);
    return true;
  }

  /// Each node's transform but for the tracks that move.
  [[nodiscard]] std::vector<Transform> still_pose() const {
    std::vector<Transform> locals(rig_.size());
    for (int node = 0; node < std::ssize(locals); ++node) locals[node] = rest_.get(node);
    for (const BudgetedTrack& budgeted : budgets_.tracks) {
      set_property(locals[budgeted.track->node], budgeted.track->property, sample(*budgeted.track, 0));
    }
    return locals;
  }

  void fill_tables(std::span<const BudgetedTrack> tracks, const std::vector<float>& rows) {
    packed_.rows = Timeline(rows);
    std::vector<Column> columns;
    columns.reserve(tracks.size());
    for (const BudgetedTrack& budgeted : tracks) columns.emplace_back(budgeted, rows);
    if (packed_.exact.empty() && rig_.size() <= most_nodes_per_column * columns.size()) {
      const bool splines = std::ranges::contains(tracks, Interpolation::cubic,
                                                 [](const BudgetedTrack& each) { return each.track->interpolation; });
      round_by_measuring(columns, rig_, still_pose(), budgets_.shell,
                         tolerance_ * (splines ? rounding_share : share_on_rows));
    }
    for (Column& column : columns | std::views::drop(BitTable::most_fields / 3)) column.coarse = false;
    const auto fine = std::ranges::stable_partition(columns, &Column::coarse);
    fill_coarse({columns.begin(), fine.begin()}, rows.size());
    fill_fine(fine, rows.size());
  }

  /// Adds translations and scales to a table's row, after its rotations.
  void add_vectors(std::span<const Column* const> columns, std::vector<Series>& row) {
    for (const Column* column : columns) {
      add_target(*column->source.track, std::exchange(sampled_, sampled_ + 3));
      for (int c = 0; c < 3; ++c) row.push_back({column, c});
    }
  }

  void fill_coarse(std::span<const Column> columns, std::size_t rows) {
    std::vector<StoredRotation> rotations;
    std::vector<const Column*> vectors;
    for (const Column& column : columns) {
      if (std::ranges::all_of(column.roundings, [](const Rounding& rounding) { return rounding.bits == 0; })) {
        add_constant(*column.source.track, column.rounded(0), vec4(column.source.budget * negligible_share));
      } else if (column.is_rotation()) {
        rotations.emplace_back(column);
      } else {
        vectors.push_back(&column);
      }
    }
    const auto hinges = std::ranges::stable_partition(rotations, std::not_fn(&StoredRotation::is_hinge));
    packed_.coarse.rotations = rotations.size();
    packed_.coarse.free_rotations = rotations.size() - hinges.size();
    std::vector<Series> fields;
    for (int place = 0; place < 3; ++place) {
      for (const StoredRotation& rotation : rotations) {
        if (place == 0 || !rotation.is_hinge) fields.push_back({rotation.column, rotation.components[place]});
      }
    }
    for (std::size_t i = 0; i < rotations.size(); ++i) {
      add_target(*rotations[i].column->source.track, transposed_place(i), rotations[i].order());
    }
    sampled_ = transposed_size(rotations.size());
    add_vectors(vectors, fields);
    if (!fields.empty()) fill_fields(packed_.coarse, fields, rows);
  }

  void fill_fine(std::span<const Column> columns, std::size_t rows) {
    if (columns.empty()) return;
    std::vector<const Column*> rotations, vectors;
    for (const Column& column : columns) (column.is_rotation() ? rotations : vectors).push_back(&column);
    std::vector<Series> series;
    for (int c = 0; c < 4; ++c) {
      for (const Column* column : rotations) series.push_back({column, c});
    }
    for (std::size_t i = 0; i < rotations.size(); ++i) {
      add_target(*rotations[i]->source.track, sampled_ + transposed_place(i));
    }
    sampled_ += transposed_size(rotations.size());
    add_vectors(vectors, series);
    FloatTable& table = packed_.fine;
    table.rotations = rotations.size();
    table.row_size = series.size();
    table.keys.resize(rows * series.size() + block_size);
    for (std::size_t s = 0; s < series.size(); ++s) {
      for (std::size_t row = 0; row < rows; ++row) {
        table.keys[row * series.size() + s] = series[s].column->values[row][series[s].component];
      }
    }
  }

  const Rig& rig_;
  const Pose& rest_;
  float tolerance_;
  Budgets budgets_;
  PackedClip packed_;
  std::vector<std::pair<const Track*, vec4>> constants_;
  std::size_t sampled_ = 0;  ///< The floats that the tables so far fill.
};

}  // namespace

PackedClip pack(const Rig& rig, const Clip& clip, float tolerance) { return Packer(rig, clip, tolerance).run(); }

}  // namespace gg::anim
