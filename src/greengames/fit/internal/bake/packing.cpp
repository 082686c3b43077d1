// A page is a grid of cells, with a row of bits for each row of it. A chart, with its margin, is one run of cells in
// each of its rows. Charts are placed from the tallest down, each in the first row and column where all its runs are
// free, either way up; so small ones fill the hollows between large ones. The scale is first guessed from the charts'
// areas and margins, and then narrowed down by packing.

#include <algorithm>
#include <bitset>
#include <numeric>

#include "greengames/fit/internal/bake/charts.hpp"

namespace gg::fit {
namespace {

constexpr int cells = 512;
using Row = std::bitset<cells>;

struct Run {
  int first = cells;
  int end = 0;
};

struct Placing {
  int page = 0;
  glm::ivec2 corner{0};
  bool upside_down = false;
};

/// The cells within `margin` of a chart at `scale`, whose origin lies that far from their corner.
std::vector<Run> outline_of(const Chart& chart, float scale, float margin) {
  std::vector<Run> runs(static_cast<std::size_t>(chart.size.y * scale + 2 * margin) + 1);
  for (const std::array<vec2, 3>& flat : chart.corners) {
    for (int k = 0; k < 3; ++k) {
      vec2 from = flat[k] * scale + margin, to = flat[(k + 1) % 3] * scale + margin;
      if (to.y < from.y) std::swap(from, to);
      const auto x_at = [&](float y) {
        return y <= from.y ? from.x : y >= to.y ? to.x : glm::mix(from.x, to.x, (y - from.y) / (to.y - from.y));
      };
      const int last = std::min(static_cast<int>(to.y + margin), static_cast<int>(runs.size()) - 1);
      for (int row = std::max(0, static_cast<int>(from.y - margin)); row <= last; ++row) {
        const float one = x_at(static_cast<float>(row) - margin), other = x_at(static_cast<float>(row) + 1 + margin);
        runs[row].first = std::min(runs[row].first, std::max(0, static_cast<int>(std::min(one, other) - margin)));
        runs[row].end = std::max(runs[row].end, static_cast<int>(std::max(one, other) + margin) + 1);
      }
    }
  }
  for (Run& run : runs) run.first = std::min(run.first, run.end);
  return runs;
}

int width_of(std::span<const Run> runs) { return std::ranges::max(runs, {}, &Run::end).end; }

class Sheet {
 public:
  Sheet() {
    for (auto& row : free_) row.fill(~Row());
    for (int y = 0; y < cells; ++y) refresh(y);
  }

  /// Above row `end`.
  [[nodiscard]] std::optional<glm::ivec2> find(std::span<const Run> runs, int end) const {
    const int height = static_cast<int>(runs.size());
    int blocker = 0;  // The run that failed last is the likeliest to fail again.
    for (int y = 0; y < end && y + height <= cells; ++y) {
      Row room = starts_of(runs[blocker], y + blocker);
      for (int row = 0; row < height && room.any(); ++row) {
        room &= starts_of(runs[row], y + row);
        if (room.none()) blocker = row;
      }
      if (room.none()) continue;
      int x = 0;
      while (!room[x]) ++x;
      return glm::ivec2(x, y);
    }
    return {};
  }

  void take(std::span<const Run> runs, glm::ivec2 corner) {
    for (int row = 0; row < std::ssize(runs); ++row) {
      free_[corner.y + row][0] &=
          ~(~Row() >> (cells - (runs[row].end - runs[row].first)) << (corner.x + runs[row].first));
      refresh(corner.y + row);
    }
  }

 private:
  /// The columns at which a chart could start, going by one of its runs.
  [[nodiscard]] Row starts_of(Run run, int y) const {
    const int length = std::max(1, run.end - run.first), level = std::bit_width(static_cast<unsigned>(length)) - 1;
    if (level >= levels_[y]) return {};
    return (free_[y][level] >> run.first) & (free_[y][level] >> (run.first + length - (1 << level)));
  }

  void refresh(int y) {
    int& level = levels_[y] = 0;
    for (; free_[y][level].any() && level + 1 < std::ssize(free_[y]); ++level)
      free_[y][level + 1] = free_[y][level] & (free_[y][level] >> (1 << level));
  }

  /// For each row and each power of two, the cells at which that many free ones start; and how many powers have any.
  std::vector<std::array<Row, std::bit_width(unsigned{cells}) + 1>> free_{cells};
  std::array<int, cells> levels_{};
};

std::optional<std::vector<Placing>> place_all(std::span<const Chart> charts, std::span<const std::uint32_t> order,
                                              int pages, float scale, float margin) {
  std::vector<Sheet> sheets(pages);
  std::vector<Placing> placings(charts.size());
  for (const std::uint32_t index : order) {
    if (charts[index].size.x * scale + 2 * margin >= cells) return {};
    std::array<std::vector<Run>, 2> ways{outline_of(charts[index], scale, margin)};
    const int width = width_of(ways[0]);
    for (std::size_t row = ways[0].size(); row-- > 0;)
      ways[1].push_back({width - ways[0][row].end, width - ways[0][row].first});
    std::optional<Placing> best;
    for (int page = 0; page < pages; ++page) {
      for (const bool upside_down : {false, true}) {
        if (const auto corner = sheets[page].find(ways[upside_down ? 1 : 0], best ? best->corner.y : cells))
          best = {page, *corner, upside_down};
      }
    }
    if (!best) return {};
    sheets[best->page].take(ways[best->upside_down ? 1 : 0], best->corner);
    if (best->upside_down) best->corner += glm::ivec2(width, ways[0].size());
    placings[index] = *best;
  }
  return placings;
}

/// At which the charts and their margins would cover that many cells.
float scale_to_cover(std::span<const Chart> charts, float area, float margin) {
  const float border = 2 * margin + 1;
  double squares = 0, sides = 0;
  float longest = 0;
  for (const Chart& chart : charts)
    squares += chart.area, sides += (chart.size.x + chart.size.y) * border, longest = std::max(longest, chart.size.x);
  const double left = area - static_cast<double>(charts.size()) * border * border;
  if (left <= 0 || !(squares > 0)) return 0;
  return std::min(static_cast<float>((std::sqrt(sides * sides + 4 * squares * left) - sides) / (2 * squares)),
                  (cells - border) / longest);
}

}  // namespace

bool pack_charts(std::span<Chart> charts, int pages, int side, const Host& host) {
  if (!std::ranges::all_of(charts,
                           [](const Chart& chart) { return std::isfinite(chart.area + chart.size.x + chart.size.y); }))
    return false;
  constexpr float margin_pixels = 1;  // Around each chart. Rounding to cells adds about as much.
  const float pixels_a_cell = static_cast<float>(side) / cells, margin = margin_pixels / pixels_a_cell;
  std::vector<std::uint32_t> order(charts.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t i) { return charts[i].size.y * (charts[i].size.x + charts[i].size.y); });

  constexpr float fullest = 0.94F, emptiest = 0.2F, step = 0.96F;
  for (std::array pair{fullest, fullest * step}; pair[0] > emptiest; pair = {pair[1] * step, pair[1] * step * step}) {
    std::array<float, 2> scales{};
    std::array<std::optional<std::vector<Placing>>, 2> tries;
    host.for_each(tries.size(), [&](std::size_t i) {
      scales[i] = scale_to_cover(charts, pair[i] * static_cast<float>(pages) * cells * cells, margin);
      if (scales[i] > 0) tries[i] = place_all(charts, order, pages, scales[i], margin);
    });
    const std::size_t best = tries[0] ? 0 : 1;
    if (!tries[best]) continue;
    for (std::size_t index = 0; index < charts.size(); ++index) {
      const auto [page, corner, upside_down] = (*tries[best])[index];
      charts[index].page = page;
      for (std::array<vec2, 3>& flat : charts[index].corners) {
        for (vec2& point : flat)
          point = (vec2(corner) + (point * scales[best] + margin) * (upside_down ? -1.F : 1.F)) * pixels_a_cell;
      }
    }
    return true;
  }
  return false;
}

}  // namespace gg::fit
