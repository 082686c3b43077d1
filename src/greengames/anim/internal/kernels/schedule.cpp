#include "greengames/anim/internal/kernels/schedule.hpp"

#include <algorithm>

namespace gg::anim {
namespace {

/// Each chain goes on to its node's tallest child; a chain that has ended starts the tallest subtree that is ready.
std::vector<Schedule::Round> plan_rounds(std::span<const int> parents, std::span<const int> heights, int first,
                                         int end) {
  std::vector<std::vector<int>> children(end - first);
  std::vector<int> ready;
  for (int node = end - 1; node >= first; --node) {
    (parents[node] < first ? ready : children[parents[node] - first]).push_back(node);
  }
  const auto take_tallest = [&](std::vector<int>& nodes) {
    const auto tallest = std::ranges::max_element(nodes, {}, [&](int node) { return heights[node]; });
    const int node = *tallest;
    nodes.erase(tallest);
    return node;
  };

  std::vector<Schedule::Round> rounds;
  for (Schedule::Round round;; rounds.push_back(round)) {
    for (Schedule::Link& link : round) {
      if (link.node == none) continue;
      std::vector<int>& next = children[link.node - first];
      link = next.empty() ? Schedule::Link() : Schedule::Link{take_tallest(next), Schedule::carried};
      ready.append_range(next);
    }
    for (Schedule::Link& link : round) {
      if (link.node == none && !ready.empty()) {
        link.node = take_tallest(ready);
        link.parent = parents[link.node];
      }
      if (link.node != none) link.local = Schedule::local_offset(link.node);
    }
    if (std::ranges::all_of(round, [](const Schedule::Link& link) { return link.node == none; })) return rounds;
  }
}

}  // namespace

Schedule::Schedule(std::span<const int> parents) {
  const int count = static_cast<int>(parents.size());
  std::vector<int> heights(count);
  for (int node = count - 1; node >= 0; --node) {
    if (parents[node] != none) heights[parents[node]] = std::max(heights[parents[node]], heights[node] + 1);
  }
  for (int first = 0; first < count; first += batch_size) {
    batches.push_back(plan_rounds(parents, heights, first, std::min(count, first + batch_size)));
  }
}

}  // namespace gg::anim
