#include "greengames/retarget/add_clips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "greengames/core/codes.hpp"
#include "greengames/core/text.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/skinning.hpp"
#include "greengames/retarget/internal/bodies.hpp"

namespace gg::retarget {
namespace {

std::vector<std::string> names_where(const Model& model, const auto& chosen) {
  std::vector<std::string> names;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (chosen(node) && !model.nodes[node].name.empty()) names.push_back(model.nodes[node].name);
  }
  return names;
}

std::string some_bones(const Model& model, const std::vector<bool>& preferred) {
  const bool any = std::ranges::contains(preferred, true);
  const std::vector<std::string> names = names_where(model, [&](int node) { return !any || preferred[node]; });
  return names.empty() ? "no named bone" : printable(listed(names, 4));
}

/// A shared container, such as "Armature", does not make two skeletons alike.
bool share_a_bone(const Model& model, const Model& source, const Pairing& pairing) {
  const std::vector<bool> joints = joint_nodes(model), animated = animated_nodes(source);
  return std::ranges::any_of(pairing.followers, [&](const Follower& follower) {
    if (model.skins.empty()) return true;
    return joints[follower.node] ||
           (model.nodes[follower.node].mesh != none && animated[pairing.counterparts[follower.node]]);
  });
}

void report_unpaired(const Model& model, const Model& source, const Pairing& pairing, const std::string& file,
                     Diagnostics& log) {
  const std::vector<bool> joints = joint_nodes(model), animated = animated_nodes(source);
  std::vector<bool> followed(source.nodes.size());  // Whether its motion reaches the model.
  for (const Follower& follower : pairing.followers) followed[pairing.counterparts[follower.node]] = true;
  followed = Tree(source.nodes).with_ancestors(std::move(followed));
  const auto warn = [&](const std::vector<std::string>& names, const std::string& what) {
    if (names.empty()) return;
    log.warning(Code::unpaired_bones, {file},
                counted(names.size(), "bone") + " " + what + ": " + printable(listed(names)),
                "if they should move, pair them with the bones of the other file", {Remedy::bones});
  };
  warn(names_where(source, [&](int node) { return animated[node] && !followed[node]; }),
       "that this file moves had no match in the model");
  std::vector<Box> carried;  // A tip or a control moves no vertex, so nothing is amiss if it stays.
  const auto is_left = [&](int node) {
    if (!joints[node] || model.nodes[node].mesh != none || pairing.counterparts[node] != none) return false;
    if (carried.empty()) carried = carried_boxes(model);
    return !carried[node].empty();
  };
  warn(names_where(model, is_left), "of the model had no match in this file");
}

/// Whether the source's own keys would leave each of the model's limbs where it is on the bone above it.
bool limbs_agree(const Model& model, const Model& source, const Pairing& pairing, const Stance& own,
                 const Stance& other) {
  constexpr float tolerance = 0.02F;
  bool agree = true;
  for_each_part([&](BodyPart part, Side side) {
    // Where a limb starts may be part of a pose, as in a Biped, whose legs hang from its spine.
    const bool starts_limb = part == BodyPart::upper_leg || part == BodyPart::upper_arm;
    const bool counts = part == BodyPart::lower_arm || part == BodyPart::hand || part == BodyPart::lower_leg ||
                        part == BodyPart::foot || (starts_limb && own.rests_neutral && other.rests_neutral);
    const int node = own.body.bone(part, side);
    if (!(counts || starts_limb) || node == none || other.body.bone(part, side) == none) return;
    const auto follower = std::ranges::find(pairing.followers, node, &Follower::node);
    if (follower == pairing.followers.end()) return void(agree = false);
    // A foot that hangs from the root, not from its shin, rests wherever the pose has it.
    const int above = part == BodyPart::foot ? own.body.bone(BodyPart::lower_leg, side) : own.body.bone(BodyPart::hips);
    if (!counts || (above != none && !Tree(model.nodes).is_within(node, above))) return;
    const vec3 place = model.nodes[node].local.translation;
    agree &=
        glm::distance(at_source_rest(*follower, source).translation, place) <= tolerance * glm::length(place) + 1e-6F;
  });
  return agree;
}

/// How a model follows a source: by its very keys, or by a plan where it is another body.
struct Loan {
  Pairing pairing;
  std::optional<BodyPlan> plan;
};

Loan plan_loan(const Model& model, const Model& source, std::span<const NodePair> given) {
  Humanoid own_body(model), other_body(source);
  share_parts(own_body, other_body, given);
  const std::vector<int> by_name = match_by_name(model, source);
  Loan loan{pair_bones(model, source, by_name, given)};
  Stance own = measure_stance(model, std::move(own_body)), other = measure_stance(source, std::move(other_body));

  bool alike = loan.pairing.same_proportions && limbs_agree(model, source, loan.pairing, own, other);
  if (own.rests_neutral && other.rests_neutral) {
    const float leg = own.thigh_and_shin, their_ankle = other.home.y * loan.pairing.size_ratio;
    alike &= std::abs(glm::dot(own.facing, other.facing)) > 0.99F;
    alike &= !other.rests_on_ground || std::abs(own.home.y - their_ankle) <= 0.02F * leg;
  }
  if (alike) return loan;
  loan.pairing = pair_bones(model, source, match_by_part(own.body, other.body, by_name, source.nodes.size()), given);
  loan.plan = plan_body(model, source, std::move(own), std::move(other), loan.pairing, by_name);
  return loan;
}

}  // namespace

void add_clips(Model& model, const Model& source, const std::string& file, Diagnostics& log, const Host& host,
               std::span<const NamePair> pairs) {
  if (source.clips.empty()) {
    throw Refusal(Code::no_clip_to_lend, {file}, "it has no animation",
                  "export it with its animation, or take no clips from it", {Remedy::animations});
  }
  graft_shearing_helpers(model, source);
  const auto [pairing, plan] = plan_loan(model, source, find_given_pairs(model, source, pairs, file));
  const std::vector<MorphPair> morphs = pair_morphs(model, source);
  if (!share_a_bone(model, source, pairing) && morphs.empty()) {
    throw Refusal(Code::no_common_bone, {file},
                  "it has no bone in common with the model: it moves " + some_bones(source, animated_nodes(source)) +
                      ", and the model has " + some_bones(model, joint_nodes(model)),
                  "use clips made for this skeleton, or pair the bones yourself", {Remedy::bones});
  }
  if (std::ranges::contains(animated_nodes(source), true)) report_unpaired(model, source, pairing, file, log);
  if (plan) {
    log.note(
        fmt::format("{} has another skeleton: paired {}, kept the model's own lengths, and scaled the travel by {:.3g}",
                    printable(file), counted(plan->bones.size(), "bone"), plan->ratio));
  }

  // Exporters add a take that only holds the rest pose, such as Mixamo's "Take 001".
  const auto is_idle = [](const Clip& clip) { return clip.tracks.empty() && clip.morph_tracks.empty(); };
  const bool has_one_take = source.clips.size() - std::ranges::count_if(source.clips, is_idle) == 1;
  for (const Clip& clip : source.clips) {
    host.report(
        {Stage::retargeting, file, static_cast<std::uint64_t>(&clip - source.clips.data()), source.clips.size()});
    if (has_one_take && is_idle(clip)) continue;
    model.clips.push_back(plan ? transfer(clip, source, model, *plan) : transfer(clip, source, model, pairing));
    model.clips.back().morph_tracks = transfer_morphs(clip, source, model, morphs);
    model.clips.back().extras = clip.extras;
    if (has_one_take || source.clips.size() == 1) model.clips.back().name = std::filesystem::path(file).stem().string();
  }
}

}  // namespace gg::retarget
