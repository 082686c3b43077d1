#include "greengames/retarget/humanoid.hpp"

#include <algorithm>
#include <tuple>

#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/bone_names.hpp"

namespace gg::retarget {
namespace {

/// More bones than this with the name of one part are several bodies, or none.
constexpr std::size_t longest_chain = 16;

struct Candidate {
  int node;
  BoneLabel label;
};

std::vector<Candidate> find_candidates(const Model& model) {
  const bool stated = std::ranges::any_of(model.nodes, [](const Node& node) { return !node.humanoid_bone.empty(); });
  std::vector<int> nodes;
  std::vector<std::string_view> names;
  for (int index = 0; index < std::ssize(model.nodes); ++index) {
    const Node& node = model.nodes[index];
    const std::string& name = stated ? node.humanoid_bone : node.name;
    if (name.empty() || node.skin != none) continue;
    nodes.push_back(index);
    names.push_back(name);
  }
  const std::vector<std::optional<BoneLabel>> labels = label_bones(names);
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (labels[i]) candidates.push_back({nodes[i], *labels[i]});
  }

  // Where the legs are bones of some kind, so is the rest, and its namesakes are controls or meshes.
  const auto prefer = [&](const auto& is_preferred) {
    const auto is_such_a_leg = [&](const Candidate& one) {
      return one.label.part == BodyPart::upper_leg && is_preferred(one);
    };
    if (std::ranges::any_of(candidates, is_such_a_leg)) std::erase_if(candidates, std::not_fn(is_preferred));
  };
  prefer([](const Candidate& one) { return one.label.deforms; });
  prefer([&](const Candidate& one) { return model.nodes[one.node].mesh == none; });
  return candidates;
}

/// Moves each name of two meanings on to its second, where a plainer name has its first and none has its second.
void settle_vague_names(std::vector<Candidate>& candidates) {
  constexpr int unclaimed = 100;
  std::array<std::array<int, both_sides.size()>, body_part_count> best{};
  best.fill({unclaimed, unclaimed});
  const auto best_of = [&](BodyPart part, Side side) -> int& {
    return best[static_cast<std::size_t>(part)][static_cast<std::size_t>(side)];
  };
  for (const auto& [node, label] : candidates) {
    best_of(label.part, label.side) = std::min(best_of(label.part, label.side), label.rank);
  }
  for (auto& [node, label] : candidates) {
    if (!label.otherwise || best_of(*label.otherwise, label.side) != unclaimed) continue;
    // A "shoulder" with no arm to follow it is the arm.
    if (best_of(label.part, label.side) < label.rank || label.part == BodyPart::shoulder) label.part = *label.otherwise;
  }
}

int common_ancestor(const Model& model, int first, int second) {
  while (first != second) {
    int& deeper = first > second ? first : second;
    deeper = model.nodes[deeper].parent;
  }
  return first;
}

/// Rigify calls every bone from the hips to the head "spine", and simple rigs hang their legs from a plain root.
void complete_trunk(const Model& model, int last_spine_number, Humanoid& body) {
  constexpr std::size_t rigify_chest = 3;
  std::vector<int>&hips = body.chain(BodyPart::hips), &spine = body.chain(BodyPart::spine);
  const Tree tree(model.nodes);
  if (hips.empty() && body.has_both(BodyPart::upper_leg)) {
    const int fork =
        common_ancestor(model, body.bone(BodyPart::upper_leg, Side::left), body.bone(BodyPart::upper_leg, Side::right));
    if (!spine.empty() && (fork == none || spine.size() > rigify_chest || tree.is_within(fork, spine.front()))) {
      hips = {spine.front()};
      spine.erase(spine.begin());
    } else if (fork != none) {
      hips = {fork};
    }
    if (body.bone(BodyPart::head) == none && spine.size() > rigify_chest + 1 && last_spine_number >= 5) {
      body.chain(BodyPart::head) = {spine.back()};
      body.chain(BodyPart::neck).assign(spine.begin() + rigify_chest, spine.end() - 1);
      spine.resize(rigify_chest);
    }
  }
  const int head = body.bone(BodyPart::head);
  if (hips.empty() || head == none || !tree.is_within(head, hips.front())) return;
  for (const BodyPart part : {BodyPart::spine, BodyPart::neck}) {
    std::erase_if(body.chain(part), [&](int node) { return node <= hips.front() || !tree.is_within(head, node); });
  }
}

/// Keeps the bones of a finger that hang from each other, without a first one that lies in the palm.
void trim_finger(const Model& model, std::span<const mat4> world, int hand, bool is_thumb, std::vector<int>& finger) {
  if (finger.empty()) return;
  const int first = finger.front();
  std::erase_if(finger, [&](int node) { return !Tree(model.nodes).is_within(node, first); });
  if (is_thumb || hand == none || finger.size() < 4) return;
  if (glm::distance(world[hand][3], world[first][3]) < glm::distance(world[first][3], world[finger[1]][3])) {
    finger.erase(finger.begin());
  }
}

}  // namespace

Humanoid::Humanoid(const Model& model) {
  std::vector<Candidate> candidates = find_candidates(model);
  if (candidates.empty()) return;
  settle_vague_names(candidates);
  const std::vector<bool> joints = joint_nodes(model);
  const auto is_chain = [](BodyPart part) {
    return part == BodyPart::spine || part == BodyPart::neck || is_finger(part);
  };
  std::ranges::sort(candidates, {}, [&](const Candidate& one) {
    return std::tuple(one.label.rank, !is_chain(one.label.part) && !joints[one.node], one.node);
  });
  int last_spine_number = 0;
  for (const auto& [node, label] : candidates) {
    std::vector<int>& bones = chain(label.part, label.side);
    if (bones.size() < (is_chain(label.part) ? longest_chain : 1)) bones.push_back(node);
    if (label.part == BodyPart::spine) last_spine_number = label.number;
  }
  complete_trunk(model, last_spine_number, *this);
  const std::vector<mat4> world = world_pose(model);
  for_each_part([&](BodyPart part, Side side) {
    if (is_finger(part))
      trim_finger(model, world, bone(BodyPart::hand, side), part == BodyPart::thumb, chain(part, side));
  });
}

}  // namespace gg::retarget
