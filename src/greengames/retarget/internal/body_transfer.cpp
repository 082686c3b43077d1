// The source is posed at each of its keys. Each paired bone of the model turns as its counterpart does in the world,
// and keeps its own place on the bone that carries it, so that no limb is stretched. The hips go where the source's
// are, measured from the ground below them and scaled by the legs. Thighs and shins of other proportions would then let
// the feet drift, so each leg is bent until its ankle is where the source's is, by the same measure. Last, the pose is
// put back into each node's own space.

#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/model/clip_edit.hpp"
#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/bodies.hpp"

namespace gg::retarget {
namespace {

constexpr vec3 level(1, 0, 1);

/// The model's paired bones in one pose. It is kept from one key to the next.
class BodyPose {
 public:
  explicit BodyPose(const BodyPlan& plan)
      : plan_(plan),
        theirs_(plan.bones.size()),
        turns_(plan.bones.size()),
        bends_(plan.bones.size()),
        places_(plan.bones.size()) {}

  void follow(std::span<const mat4> source_world) {
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      const Driven& bone = plan_.bones[i];
      theirs_[i] = rigid_part(source_world[bone.counterpart]);
      turns_[i] = glm::normalize(plan_.turn * theirs_[i].rotation * bone.axes * glm::conjugate(rest(i).rotation));
    }
    if (plan_.hips != none) hips_place_ = rest(plan_.hips).translation;
    place_bones();
    if (plan_.hips == none) return;
    const int left = plan_.legs[0].thigh, right = plan_.legs[1].thigh;
    hips_place_ += carried_over((theirs_[left].translation + theirs_[right].translation) / 2.F) -
                   (places_[left] + places_[right]) / 2.F;
    place_bones();
    plant_feet();
  }

  /// What takes a bone from its rest to this pose, in the world.
  [[nodiscard]] mat4 motion(int bone) const {
    return to_matrix({places_[bone] - turns_[bone] * rest(bone).translation, turns_[bone]});
  }

 private:
  [[nodiscard]] const Transform& rest(std::size_t bone) const { return plan_.own.rest[plan_.bones[bone].node]; }
  [[nodiscard]] const Transform& their_rest(std::size_t bone) const {
    return plan_.other.rest[plan_.bones[bone].counterpart];
  }
  [[nodiscard]] vec3 up() const { return plan_.own.facing * vec3(0, 1, 0); }

  /// A point of the source's world in the model's.
  [[nodiscard]] vec3 carried_over(vec3 point) const {
    const vec3 from_home = glm::conjugate(plan_.other.facing) * point - their_home();
    return plan_.own.facing * (plan_.own.home + from_home * plan_.ratio);
  }
  [[nodiscard]] vec3 their_home() const {
    return plan_.other.rests_neutral ? plan_.other.home : plan_.other.home * (1.F - level);
  }

  /// How far a counterpart is from where its carrier alone would hold it, in the source's world.
  [[nodiscard]] vec3 slide(std::size_t bone) const {
    const int carrier = plan_.bones[bone].carrier;
    if (carrier == none) return theirs_[bone].translation - their_rest(bone).translation;
    const quat turn = theirs_[carrier].rotation * glm::conjugate(their_rest(carrier).rotation);
    return theirs_[bone].translation - theirs_[carrier].translation -
           turn * (their_rest(bone).translation - their_rest(carrier).translation);
  }

  void place_bones() {
    for (int i = 0; i < std::ssize(places_); ++i) {
      const int carrier = plan_.bones[i].carrier;
      places_[i] = rest(i).translation;
      if (carrier != none) places_[i] = places_[carrier] + turns_[carrier] * (places_[i] - rest(carrier).translation);
      if (plan_.bones[i].slides) places_[i] += plan_.turn * slide(i) * plan_.ratio;
      if (i == plan_.hips) places_[i] = hips_place_;
    }
  }

  [[nodiscard]] vec3 ankle_target(const DrivenLeg& leg) const {
    // Wider hips stand wider. The offset turns with the foot, so a planted one stays still.
    const int other = plan_.legs[0].thigh + plan_.legs[1].thigh - leg.thigh;
    const float width = glm::distance(rest(leg.thigh).translation, rest(other).translation);
    const float their_width = glm::distance(their_rest(leg.thigh).translation, their_rest(other).translation);
    const quat in_reference = plan_.own.reference_facing.value_or(plan_.own.facing);
    const quat foot = turns_[leg.foot] * rest(leg.foot).rotation *
                      glm::conjugate(plan_.own.reference[plan_.bones[leg.foot].node].rotation);
    vec3 outwards = foot * in_reference * vec3(leg.thigh == plan_.legs[0].thigh ? 1 : -1, 0, 0);
    outwards -= up() * glm::dot(outwards, up());
    const vec3 target =
        carried_over(theirs_[leg.foot].translation) + outwards * (width - their_width * plan_.ratio) / 2.F;
    if (leg.toes == none || !plan_.own.rests_neutral || !plan_.other.rests_neutral) return target;

    // On tiptoe, a longer foot holds its ankle higher.
    const vec3 own = rest(leg.toes).translation - rest(leg.foot).translation;
    const vec3 moved = theirs_[leg.toes].translation - theirs_[leg.foot].translation -
                       (their_rest(leg.toes).translation - their_rest(leg.foot).translation);
    const float dip = std::min(glm::dot(turns_[leg.foot] * own - own, up()), 0.F);
    const float their_dip = std::min(glm::dot(plan_.turn * moved, up()), 0.F);
    return target + up() * (their_dip * plan_.ratio - dip);
  }

  [[nodiscard]] float reach(const DrivenLeg& leg) const {
    return glm::distance(places_[leg.thigh], places_[leg.shin]) + glm::distance(places_[leg.shin], places_[leg.foot]);
  }

  /// How far the hips must sink for a leg to reach down to its target.
  [[nodiscard]] float shortfall(const DrivenLeg& leg, vec3 target) const {
    constexpr float most_sinking = 0.08F;
    const vec3 line = places_[leg.thigh] - target;
    const float length = glm::length(line), steepness = length > 0 ? glm::dot(line, up()) / length : 0;
    return std::min(length - reach(leg), most_sinking * reach(leg)) * std::max(steepness, 0.F);
  }

  void bend(const DrivenLeg& leg, vec3 target) {
    constexpr float near_enough = 1e-4F, forward_bias = 0.02F;
    const vec3 hip = places_[leg.thigh], thigh = places_[leg.shin] - hip, shin = places_[leg.foot] - places_[leg.shin];
    const float upper = glm::length(thigh), lower = glm::length(shin), wanted = glm::distance(target, hip);
    if (upper == 0 || lower == 0 || wanted == 0) return;
    if (glm::distance(target, places_[leg.foot]) < near_enough * (upper + lower)) return;
    const float span = std::clamp(wanted, std::abs(upper - lower), upper + lower);
    const vec3 line = (target - hip) / wanted;
    const quat aim = turn_between(thigh + shin, line);
    // The knee keeps to its side of the line, or goes forwards from a straight leg.
    const vec3 hint = aim * (thigh + turns_[leg.thigh] * plan_.own.facing * vec3(0, 0, forward_bias * upper));
    const vec3 outwards = normalize_or(hint - line * glm::dot(hint, line), vec3(0));
    const float along = (upper * upper - lower * lower + span * span) / (2 * span);
    const vec3 knee = line * along + outwards * std::sqrt(std::max(upper * upper - along * along, 0.F));
    bends_[leg.thigh] = turn_between(aim * thigh, knee) * aim;
    bends_[leg.shin] = turn_between(aim * shin, line * span - knee) * aim;
    bends_[leg.foot] = no_turn;
  }

  void plant_feet() {
    const auto is_whole = [](const DrivenLeg& leg) { return leg.shin != none && leg.foot != none; };
    if (!std::ranges::all_of(plan_.legs, is_whole)) return;
    const std::array targets{ankle_target(plan_.legs[0]), ankle_target(plan_.legs[1])};
    hips_place_ -= up() * std::max({0.F, shortfall(plan_.legs[0], targets[0]), shortfall(plan_.legs[1], targets[1])});
    place_bones();
    std::ranges::fill(bends_, std::nullopt);
    for (std::size_t side = 0; side < targets.size(); ++side) bend(plan_.legs[side], targets[side]);
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      if (!bends_[i] && plan_.bones[i].carrier != none) bends_[i] = bends_[plan_.bones[i].carrier];
      if (bends_[i]) turns_[i] = glm::normalize(*bends_[i] * turns_[i]);
    }
    place_bones();
  }

  const BodyPlan& plan_;
  // By `Driven`.
  std::vector<Transform> theirs_;           ///< Each counterpart, in the source's world.
  std::vector<quat> turns_;                 ///< From rest, in the world.
  std::vector<std::optional<quat>> bends_;  ///< What planting the feet adds to that.
  std::vector<vec3> places_;
  vec3 hips_place_{0};
};

/// The source's scale keys, relative to each bone's rest.
void carry_scales(const Clip& clip, const Model& source, const Model& model, const BodyPlan& plan, Clip& result) {
  std::vector<const Driven*> driven(source.nodes.size());
  for (const Driven& bone : plan.bones) driven[bone.counterpart] = &bone;
  for (const Track& track : clip.tracks) {
    const Driven* bone = driven[track.node];
    if (track.property != Property::scale || bone == nullptr || !bone->scales) continue;
    const vec3 theirs = source.nodes[track.node].local.scale, own = model.nodes[bone->node].local.scale;
    const mat3 axes = glm::mat3_cast(bone->axes);
    Track scaled = track;
    scaled.node = bone->node;
    for (vec4& value : scaled.values) {
      const vec3 given = value;
      for (int axis = 0; axis < 3; ++axis) {
        const vec3 lean = glm::abs(axes[axis]);
        const int from = lean.x >= lean.y && lean.x >= lean.z ? 0 : lean.y >= lean.z ? 1 : 2;
        value[axis] = theirs[from] == 0 || own[axis] == 0 ? given[from] : given[from] / theirs[from] * own[axis];
      }
    }
    if (!stays_at(scaled, vec4(own, 0), 1e-5F)) result.tracks.push_back(std::move(scaled));
  }
}

}  // namespace

Clip transfer(const Clip& clip, const Model& source, const Model& model, const BodyPlan& plan) {
  Clip unscaled;  // Scales are carried as they are, and would count twice if they also moved the bones.
  std::vector<const Track*> moving;
  for (const Track& track : clip.tracks) {
    if (track.property != Property::scale) unscaled.tracks.push_back(track);
  }
  moving.reserve(unscaled.tracks.size());
  for (const Track& track : unscaled.tracks) moving.push_back(&track);

  // By bone, what leads from the world into its parent at rest, and from its own space without scale to the world.
  const std::vector<mat4> world = world_pose(model);
  std::vector<std::pair<mat4, mat4>> spaces;
  std::vector<Track> tracks;
  for (const Driven& bone : plan.bones) {
    const Node& node = model.nodes[bone.node];
    const glm::dmat4 parent(node.parent == none ? mat4(1) : world[node.parent]);
    spaces.emplace_back(glm::determinant(parent) == 0 ? mat4(1) : mat4(glm::inverse(parent)),
                        mat4(parent) * to_matrix({node.local.translation, node.local.rotation}));
    tracks.push_back({bone.node, Property::translation});
    tracks.push_back({bone.node, Property::rotation});
  }

  BodyPose pose(plan);
  const std::vector<float> times = sample_times(moving, plan.hips != none || has_spline(moving), first_key_time(clip));
  for (const float time : times) {
    pose.follow(world_pose(source, &unscaled, time));
    for (int i = 0; i < std::ssize(plan.bones); ++i) {
      const int anchor = plan.bones[i].anchor;
      const mat4 relative = anchor == none ? pose.motion(i) : glm::inverse(pose.motion(anchor)) * pose.motion(i);
      const Transform local = rigid_part(spaces[i].first * relative * spaces[i].second);
      add_key(tracks[2 * i], time, local);
      add_key(tracks[2 * i + 1], time, local);
    }
  }

  Clip result{clip.name, clip.source, clip.seconds};
  constexpr float rounding = 1e-5F;
  float size = 0;
  for (const Driven& bone : plan.bones) size = std::max(size, glm::length(plan.own.rest[bone.node].translation));
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const float unit = tracks[i].property == Property::rotation ? 1 : size * glm::length(spaces[i / 2].first[0]);
    const vec4 rest = get_property(model.nodes[tracks[i].node].local, tracks[i].property);
    if (!stays_at(tracks[i], rest, rounding * unit)) result.tracks.push_back(std::move(tracks[i]));
  }
  carry_scales(clip, source, model, plan, result);
  return result;
}

}  // namespace gg::retarget
