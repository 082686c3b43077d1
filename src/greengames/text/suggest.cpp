#include "greengames/text/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "greengames/text/unicode.hpp"

namespace gg {
namespace {

/// Insertions, deletions, substitutions and swaps of neighbours; or `limit`, where there are at least that many.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  // Names in one folder often differ only in the middle.
  while (!a.empty() && b.starts_with(a.front())) a.remove_prefix(1), b.remove_prefix(1);
  while (!a.empty() && b.ends_with(a.back())) a.remove_suffix(1), b.remove_suffix(1);
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) >= limit) return limit;
  std::vector<std::size_t> rows(3 * (b.size() + 1));
  std::span older(rows.data(), b.size() + 1), previous(older.end(), older.size()), row(previous.end(), older.size());
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older = std::exchange(previous, std::exchange(row, older));
    std::size_t least = row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
      least = std::min(least, row[j]);
    }
    if (least >= limit) return limit;
  }
  return row.back();
}

}  // namespace

std::string closest_name(std::string_view word, std::span<const std::string> candidates) {
  constexpr std::size_t longest_compared = 128;
  const std::string wanted = fold_case(word.substr(0, longest_compared));
  std::size_t least = std::max<std::size_t>(1, wanted.size() / 3) + 1;
  std::string best;
  for (const std::string& candidate : candidates) {
    const std::string folded_candidate = fold_case(std::string_view(candidate).substr(0, longest_compared));
    const std::size_t distance = edit_distance(wanted, folded_candidate, least);
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string suggestion(std::string_view word, std::span<const std::string> candidates, std::string otherwise) {
  const std::string near = closest_name(word, candidates);
  return near.empty() ? std::move(otherwise) : "did you mean \"" + near + "\"?";
}

}  // namespace gg
