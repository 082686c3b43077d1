#include <algorithm>

#include "greengames/retarget/internal/bodies.hpp"

namespace gg::retarget {
namespace {

bool has_part(const Humanoid& body, int node) {
  bool found = false;
  for_each_part([&](BodyPart part, Side side) { found |= std::ranges::contains(body.chain(part, side), node); });
  return found;
}

/// Gives `node` the part that `known` has in the other body, unless it has one already.
void learn_part(Humanoid& body, int node, const Humanoid& other, int known) {
  if (has_part(body, node)) return;
  for_each_part([&](BodyPart part, Side side) {
    if (!std::ranges::contains(other.chain(part, side), known)) return;
    std::vector<int>& chain = body.chain(part, side);
    if (other.chain(part, side).size() == 1) chain.clear();
    chain.insert(std::ranges::upper_bound(chain, node), node);
  });
}

/// Fingers pair from the knuckle. Of two spines or necks, the shorter is spread evenly along the longer, and their last
/// bones always pair, since the arms and the head hang from those.
void pair_chains(const std::vector<int>& own, const std::vector<int>& other, bool spread, std::vector<int>& matches) {
  const std::size_t count = std::min(own.size(), other.size());
  const auto pick = [&](const std::vector<int>& chain, std::size_t i) {
    if (!spread) return chain[i];
    return count == 1 ? chain.back() : chain[(i * (chain.size() - 1) + (count - 1) / 2) / (count - 1)];
  };
  for (std::size_t i = 0; i < count; ++i) matches[pick(own, i)] = pick(other, i);
}

}  // namespace

void share_parts(Humanoid& own, Humanoid& other, std::span<const NodePair> given) {
  for (const auto& [node, counterpart] : given) {
    learn_part(own, node, other, counterpart);
    learn_part(other, counterpart, own, node);
  }
}

std::vector<int> match_by_part(const Humanoid& own, const Humanoid& other, std::vector<int> by_name,
                               std::size_t source_nodes) {
  std::vector<int> by_part(by_name.size(), none);
  std::vector<bool> own_settled(by_name.size()), other_settled(source_nodes);
  for_each_part([&](BodyPart part, Side side) {
    const std::vector<int>&mine = own.chain(part, side), &theirs = other.chain(part, side);
    if (mine.empty() || theirs.empty()) return;
    pair_chains(mine, theirs, !is_finger(part), by_part);
    for (const int node : mine) own_settled[node] = true;
    for (const int node : theirs) other_settled[node] = true;
  });
  for (std::size_t node = 0; node < by_name.size(); ++node) {
    if (own_settled[node] || by_name[node] == none || other_settled[by_name[node]]) by_name[node] = by_part[node];
  }
  return by_name;
}

}  // namespace gg::retarget
