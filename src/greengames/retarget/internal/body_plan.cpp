// A bone of another body takes its counterpart's rotation in the world, times a constant change of axes. To find that
// constant, the model's reference pose is swung into the source's, from the hips outwards, and the two are compared.
//
// Where both poses are neutral, the trunk, head, shoulders and feet already agree, however each rig lays its joints
// out: they are upright, or flat on the ground. Only arms, fingers and legs are swung, by the shortest turn, which is
// what tells a T pose from an A pose. Where a pose is not neutral, rigs of one family are taken to share their axes,
// and between strangers every bone is aimed as its counterpart is.

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

#include "greengames/model/hierarchy.hpp"
#include "greengames/retarget/internal/bodies.hpp"

namespace gg::retarget {
namespace {

struct Role {
  BodyPart part;
  Side side;
  int parent = none;  ///< The paired node that it hangs from in a body, wherever the rig has put it.
  int next = none;    ///< The paired node that it points at.
};

using Roles = std::map<int, Role>;

BodyPart part_above(BodyPart part) {
  if (is_finger(part)) return BodyPart::hand;
  if (part == BodyPart::shoulder) return BodyPart::spine;
  if (part == BodyPart::upper_leg) return BodyPart::hips;
  if (part == BodyPart::eye) return BodyPart::head;
  return static_cast<BodyPart>(static_cast<int>(part) - 1);
}

/// Whether a part carries on the line of the one that it hangs from.
bool continues(BodyPart part) {
  return !is_finger(part) && part != BodyPart::shoulder && part != BodyPart::upper_leg && part != BodyPart::eye &&
         part != BodyPart::jaw;
}

bool is_limb(BodyPart part) { return part >= BodyPart::upper_arm && part <= BodyPart::lower_leg; }
bool is_leg(BodyPart part) { return part >= BodyPart::upper_leg && part <= BodyPart::toes; }

Roles find_roles(const Humanoid& body, std::span<const int> matches) {
  Roles roles;
  const auto last_paired = [&](BodyPart part, Side side) {
    int last = none;
    for (const int node : body.chain(part, has_sides(part) ? side : Side::left)) {
      if (matches[node] != none) last = node;
    }
    return last;
  };
  for_each_part([&](BodyPart part, Side side) {
    int parent = none;
    bool in_line = true;
    for (BodyPart above = part; parent == none && above != BodyPart::hips;) {
      in_line &= continues(above);
      above = part_above(above);
      parent = last_paired(above, side);
    }
    for (const int node : body.chain(part, side)) {
      if (matches[node] == none || !roles.try_emplace(node, part, side, parent).second) continue;
      if (in_line && roles.contains(parent)) roles.at(parent).next = node;
      parent = node;
      in_line = true;
    }
  });
  return roles;
}

/// Lists the paired nodes, each after the one that carries it.
std::vector<Driven> order_bones(const Model& model, std::span<const int> matches, const Roles& roles, int hips) {
  const Tree tree(model.nodes);
  std::vector<bool> paired(matches.size());
  for (std::size_t node = 0; node < matches.size(); ++node) paired[node] = matches[node] != none;
  const std::vector<int> anchors = tree.nearest_above(paired);
  std::vector<int> carriers = anchors;
  // Rigs hang feet from the root for their animators' sake, and Rigify's limbs may hang from nothing.
  for (const auto& [node, role] : roles) {
    if (node == hips || (role.parent != none && !tree.is_within(node, role.parent))) carriers[node] = role.parent;
  }
  std::vector<Driven> bones;
  std::vector<int> places(matches.size(), none), waiting;
  std::vector<bool> seen(matches.size());
  for (int first = 0; first < std::ssize(matches); ++first) {
    for (int node = first; node != none && paired[node] && !seen[node]; node = carriers[node]) {
      seen[node] = true;
      waiting.push_back(node);
    }
    for (; !waiting.empty(); waiting.pop_back()) {
      const int node = waiting.back();
      places[node] = static_cast<int>(bones.size());
      bones.push_back({node, matches[node], carriers[node] == none ? none : places[carriers[node]]});
    }
  }
  for (Driven& bone : bones) bone.anchor = anchors[bone.node] == none ? none : places[anchors[bone.node]];
  return bones;
}

std::vector<RestPair> rest_pairs(const BodyPlan& plan) {
  std::vector<RestPair> pairs;
  pairs.reserve(plan.bones.size());
  for (const Driven& bone : plan.bones) {
    pairs.push_back({bone.carrier, plan.own.rest[bone.node], plan.other.rest[bone.counterpart]});
  }
  return pairs;
}

/// Swings the bones of one reference pose into the other.
class Swinger {
 public:
  Swinger(const BodyPlan& plan, std::span<const int> matches, bool same_axes)
      : own_(plan.own), other_(plan.other), matches_(matches), same_axes_(same_axes) {
    if (own_.reference_facing && other_.reference_facing) {
      neutral_ = *other_.reference_facing * glm::conjugate(*own_.reference_facing);
    }
  }

  /// `inherited` is the swing of the bone's carrier, and `role` is null for a bone that is no part of a body.
  [[nodiscard]] quat swing(int node, const Role* role, quat inherited) const {
    if (!neutral_ && same_axes_) {
      inherited = other_.reference[matches_[node]].rotation * glm::conjugate(own_.reference[node].rotation);
    }
    if (role == nullptr) return inherited;
    if (!is_limb(role->part) && neutral_) return *neutral_;
    if (!is_limb(role->part) && same_axes_) return inherited;
    const auto bone = [&](BodyPart part, Side side) { return own_.body.bone(part, side); };
    const auto across = [&](BodyPart part) { return line(bone(part, Side::right), bone(part, Side::left)); };
    Line along = line(node, role->next), sideways;
    if (role->part == BodyPart::hips) {
      sideways = across(BodyPart::upper_leg);
      if (const Line trunk = line(node, bone(BodyPart::head, Side::left))) along = trunk;
    } else if (role->part == BodyPart::spine && node == own_.body.chain(BodyPart::spine).back()) {
      sideways = across(BodyPart::upper_arm);
    } else if (role->part == BodyPart::hand) {
      along = line(node, bone(BodyPart::middle, role->side));
      sideways = line(bone(BodyPart::little, role->side), bone(BodyPart::index, role->side));
    }
    if (!along) return inherited;
    if (!sideways) return turn_between(inherited * along->own, along->other) * inherited;
    if (role->part != BodyPart::hand) std::swap(along, sideways);
    return frame_from(along->other, sideways->other) * glm::conjugate(frame_from(along->own, sideways->own));
  }

 private:
  struct Directions {
    vec3 own, other;
  };
  using Line = std::optional<Directions>;

  [[nodiscard]] Line line(int from, int to) const {
    if (from == none || to == none || matches_[from] == none || matches_[to] == none) return std::nullopt;
    return Directions{own_.reference[to].translation - own_.reference[from].translation,
                      other_.reference[matches_[to]].translation - other_.reference[matches_[from]].translation};
  }

  const Stance &own_, &other_;
  std::span<const int> matches_;
  bool same_axes_;
  std::optional<quat> neutral_;
};

void find_axes(BodyPlan& plan, std::span<const int> matches, const Roles& roles, bool same_axes) {
  const Swinger swinger(plan, matches, same_axes);
  const quat back = glm::conjugate(plan.turn);
  std::vector<quat> swings;
  std::vector<bool> in_body;
  for (Driven& bone : plan.bones) {
    const auto role = roles.find(bone.node);
    in_body.push_back(role != roles.end() || (bone.carrier != none && in_body[bone.carrier]));
    const quat inherited = bone.carrier == none ? back : swings[bone.carrier];
    swings.push_back(in_body.back() ? swinger.swing(bone.node, role == roles.end() ? nullptr : &role->second, inherited)
                                    : back);
    const auto pose = in_body.back() ? &Stance::reference : &Stance::rest;
    bone.axes = glm::normalize(glm::conjugate((plan.other.*pose)[bone.counterpart].rotation) * swings.back() *
                               (plan.own.*pose)[bone.node].rotation);
  }
}

/// Without legs to measure, how much higher the model holds the first bone that the source moves about.
float height_ratio(const BodyPlan& plan, const std::vector<bool>& sliding, float size_ratio) {
  constexpr float most_disagreement = 4;
  for (const Driven& bone : plan.bones) {
    const float ratio = plan.own.rest[bone.node].translation.y / plan.other.rest[bone.counterpart].translation.y;
    const bool plausible = ratio > size_ratio / most_disagreement && ratio < size_ratio * most_disagreement;
    if (sliding[bone.counterpart] && plausible && plan.other.rest[bone.counterpart].translation.y > 1e-3F) return ratio;
  }
  return size_ratio;
}

void find_legs(BodyPlan& plan) {
  const auto place_of = [&](BodyPart part, Side side) {
    const auto found = std::ranges::find(plan.bones, plan.own.body.bone(part, side), &Driven::node);
    return found == plan.bones.end() ? none : static_cast<int>(found - plan.bones.begin());
  };
  for (const Side side : both_sides) {
    plan.legs[static_cast<std::size_t>(side)] = {place_of(BodyPart::upper_leg, side),
                                                 place_of(BodyPart::lower_leg, side), place_of(BodyPart::foot, side),
                                                 place_of(BodyPart::toes, side)};
  }
  if (plan.legs[0].thigh != none && plan.legs[1].thigh != none) plan.hips = place_of(BodyPart::hips, Side::left);
}

}  // namespace

BodyPlan plan_body(const Model& model, const Model& source, Stance own, Stance other, const Pairing& pairing,
                   std::span<const int> by_name) {
  const std::vector<int>& matches = pairing.counterparts;
  const bool legged = own.body.has_legs() && other.body.has_legs();
  const Roles roles = legged ? find_roles(own.body, matches) : Roles();
  BodyPlan plan{std::move(own), std::move(other)};
  plan.bones = order_bones(model, matches, roles, plan.own.body.bone(BodyPart::hips));
  if (legged) find_legs(plan);

  std::vector<bool> in_leg;
  for (Driven& bone : plan.bones) {
    const auto role = roles.find(bone.node);
    in_leg.push_back(role != roles.end() ? is_leg(role->second.part) : bone.carrier != none && in_leg[bone.carrier]);
    bone.scales = by_name[bone.node] == bone.counterpart;
    bone.slides = !in_leg.back() && (bone.scales || role == roles.end());
  }
  if (plan.hips == none) {
    const std::vector<quat> changes = find_axis_changes(rest_pairs(plan));
    for (std::size_t i = 0; i < changes.size(); ++i) plan.bones[i].axes = changes[i];
    plan.ratio = height_ratio(plan, find_sliding(source), pairing.size_ratio);
    return plan;
  }

  const bool same_axes = plan.bones[plan.legs[0].thigh].scales && share_axes(rest_pairs(plan));
  // A saved frame of a clip may face anywhere, which says nothing of its file.
  if (same_axes && !plan.other.rests_neutral) plan.other.facing = plan.own.facing;
  plan.turn = plan.own.facing * glm::conjugate(plan.other.facing);
  if (plan.own.thigh_and_shin > 0 && plan.other.thigh_and_shin > 0) {
    plan.ratio = plan.own.thigh_and_shin / plan.other.thigh_and_shin;
  } else {
    plan.own.home.y = plan.other.home.y = 0;
    const bool measurable = plan.own.hip_height > 0 && plan.other.hip_height > 0;
    plan.ratio = measurable ? plan.own.hip_height / plan.other.hip_height : pairing.size_ratio;
  }
  find_axes(plan, matches, roles, same_axes);
  return plan;
}

}  // namespace gg::retarget
