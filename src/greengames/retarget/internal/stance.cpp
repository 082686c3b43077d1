#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

#include "greengames/model/pose.hpp"
#include "greengames/retarget/internal/bodies.hpp"

namespace gg::retarget {
namespace {

using WorldPose = std::vector<Transform>;

// As shares of a leg's length.
constexpr float most_asymmetry = 0.03F;
constexpr float least_extension = 0.85F;
constexpr float highest_ankle = 0.25F;

WorldPose rigid_parts(std::span<const mat4> world) {
  WorldPose pose(world.size());
  std::ranges::transform(world, pose.begin(), rigid_part);
  return pose;
}

vec3 nearest_axis(vec3 direction) {
  const vec3 size = glm::abs(direction);
  const int axis = size.y >= size.x && size.y >= size.z ? 1 : size.x >= size.z ? 0 : 2;
  vec3 snapped(0);
  snapped[axis] = direction[axis] < 0 ? -1 : 1;
  return snapped;
}

/// The points of a pose that tell how a body with legs stands.
class Landmarks {
 public:
  Landmarks(const Humanoid& body, const WorldPose& pose) : body_(body), pose_(pose) {}

  [[nodiscard]] vec3 at(BodyPart part, Side side = Side::left) const {
    return pose_[body_.bone(part, side)].translation;
  }
  [[nodiscard]] vec3 between(BodyPart part) const { return (at(part, Side::left) + at(part, Side::right)) / 2.F; }
  [[nodiscard]] vec3 leftwards() const { return at(BodyPart::upper_leg) - at(BodyPart::upper_leg, Side::right); }

  [[nodiscard]] float leg_length() const {
    if (!body_.has_both(BodyPart::lower_leg) || !body_.has_both(BodyPart::foot)) return 0;
    float sum = 0;
    for (const Side side : both_sides) {
      const vec3 knee = at(BodyPart::lower_leg, side);
      sum += glm::distance(at(BodyPart::upper_leg, side), knee) + glm::distance(knee, at(BodyPart::foot, side));
    }
    return sum / 2;
  }

  [[nodiscard]] vec3 up() const {
    if (leg_length() == 0) return {0, 1, 0};
    return nearest_axis(between(BodyPart::upper_leg) - between(BodyPart::foot));
  }

  [[nodiscard]] float lowest_ankle(vec3 upwards) const {
    return std::min(glm::dot(at(BodyPart::foot), upwards), glm::dot(at(BodyPart::foot, Side::right), upwards));
  }

  /// Where the pose is neutral.
  [[nodiscard]] std::optional<quat> facing() const {
    constexpr float aligned_cosine = 0.996F;
    const vec3 upwards = up(), pelvis = between(BodyPart::upper_leg);
    vec3 left = normalize_or(leftwards() - upwards * glm::dot(leftwards(), upwards), vec3(0));
    if (left == vec3(0)) return std::nullopt;
    if (glm::dot(left, nearest_axis(left)) > aligned_cosine) left = nearest_axis(left);
    const float leg = leg_length(), size = leg > 0 ? leg : 4 * glm::length(leftwards());
    if (leg > 0 && glm::dot(pelvis, upwards) - lowest_ankle(upwards) < least_extension * leg) return std::nullopt;
    for (const BodyPart part : {BodyPart::upper_arm, BodyPart::lower_arm, BodyPart::hand, BodyPart::upper_leg,
                                BodyPart::lower_leg, BodyPart::foot}) {
      if (!body_.has_both(part)) continue;
      const vec3 mirrored = glm::reflect(at(part, Side::right) - pelvis, left);
      if (glm::distance(at(part) - pelvis, mirrored) > most_asymmetry * size) return std::nullopt;
    }
    return frame_from(left, upwards);
  }

 private:
  const Humanoid& body_;
  const WorldPose& pose_;
};

/// The pose in which the largest skin was bound. Other nodes hang from its joints as they do at rest.
WorldPose bind_pose(const Model& model) {
  const Skin& skin = *std::ranges::max_element(model.skins, {}, [](const Skin& one) { return one.joints.size(); });
  std::vector<std::optional<mat4>> bound(model.nodes.size());
  for (std::size_t j = 0; j < skin.joints.size(); ++j) {
    const glm::dmat4 bind(skin.inverse_binds[j]);
    if (glm::determinant(bind) != 0) bound[skin.joints[j]] = mat4(glm::inverse(bind));
  }
  std::vector<mat4> world(model.nodes.size());
  for (std::size_t i = 0; i < world.size(); ++i) {
    const Node& node = model.nodes[i];
    world[i] = bound[i].value_or((node.parent == none ? mat4(1) : world[node.parent]) * to_matrix(node.local));
  }
  return rigid_parts(world);
}

/// How low the ankles get in a typical clip.
float ankle_height_in_clips(const Model& model, const Humanoid& body, vec3 up) {
  constexpr int samples = 12;
  constexpr std::size_t most_clips = 15;
  std::vector<float> lows;
  for (const Clip& clip : std::span(model.clips).first(std::min(most_clips, model.clips.size()))) {
    if (clip.tracks.empty()) continue;
    float lowest = std::numeric_limits<float>::infinity();
    for (int i = 0; i <= samples; ++i) {
      const WorldPose pose = rigid_parts(world_pose(model, &clip, clip.seconds * static_cast<float>(i) / samples));
      lowest = std::min(lowest, Landmarks(body, pose).lowest_ankle(up));
    }
    lows.push_back(lowest);
  }
  std::ranges::sort(lows);
  return lows.empty() ? std::numeric_limits<float>::infinity() : lows[(lows.size() - 1) / 2];
}

/// Whether a skeleton that rests on its side is stood up by its clips, so that its world has Y up after all.
bool clips_stand_it_up(const Model& model, const Humanoid& body) {
  const auto moving = std::ranges::find_if(model.clips, [](const Clip& clip) { return !clip.tracks.empty(); });
  if (moving == model.clips.end()) return false;
  return Landmarks(body, rigid_parts(world_pose(model, &*moving, 0))).up() == vec3(0, 1, 0);
}

void find_home(const Model& model, Stance& stance) {
  const Landmarks rest(stance.body, stance.rest);
  const vec3 pelvis = glm::conjugate(stance.facing) * rest.between(BodyPart::upper_leg);
  const vec3 up = stance.facing * vec3(0, 1, 0);
  const float leg = stance.thigh_and_shin = rest.leg_length();
  stance.hip_height = pelvis.y;
  stance.home = {pelvis.x, leg > 0 ? rest.lowest_ankle(up) : 0, pelvis.z};
  stance.rests_on_ground = stance.rests_neutral && stance.home.y > -highest_ankle * leg;
  if (stance.rests_on_ground || leg == 0) return;
  // Motion capture rests with its hips at the origin, and a saved frame may be in mid-air.
  const float in_clips = ankle_height_in_clips(model, stance.body, up);
  if (std::isfinite(in_clips)) stance.home.y = std::min(in_clips, highest_ankle * leg);
}

}  // namespace

Transform rigid_part(const mat4& matrix) {
  mat3 axes(matrix);
  for (int axis = 0; axis < 3; ++axis) axes[axis] /= glm::length(axes[axis]);
  const float volume = glm::determinant(axes);
  if (!(std::abs(volume) > 0.999F)) return {vec3(matrix[3]), to_transform(matrix).rotation};
  if (volume < 0) axes[0] = -axes[0];
  return {vec3(matrix[3]), glm::normalize(glm::quat_cast(axes))};
}

quat turn_between(vec3 from, vec3 to) {
  from = normalize_or(from, vec3(0));
  to = normalize_or(to, vec3(0));
  return from == vec3(0) || to == vec3(0) ? no_turn : quat(from, to);
}

quat frame_from(vec3 across, vec3 along) {
  const vec3 x = normalize_or(across, {1, 0, 0}), z = normalize_or(glm::cross(x, along), vec3(0));
  return z == vec3(0) ? turn_between({1, 0, 0}, x) : glm::normalize(glm::quat_cast(mat3(x, glm::cross(z, x), z)));
}

Stance measure_stance(const Model& model, Humanoid body) {
  Stance stance{.body = std::move(body), .rest = rigid_parts(world_pose(model))};
  stance.reference = stance.rest;
  if (!stance.body.has_legs()) return stance;

  const Landmarks rest(stance.body, stance.rest);
  stance.reference_facing = rest.facing();
  stance.rests_neutral = stance.reference_facing && (rest.up().y == 1 || !clips_stand_it_up(model, stance.body));
  if (stance.rests_neutral) {
    stance.facing = *stance.reference_facing;
  } else if (nearest_axis(rest.leftwards()).x == -1) {
    stance.facing = quat(0, 0, 1, 0);
  }
  if (!stance.reference_facing && !model.skins.empty()) {
    WorldPose bound = bind_pose(model);
    stance.reference_facing = Landmarks(stance.body, bound).facing();
    if (stance.reference_facing) stance.reference = std::move(bound);
  }
  find_home(model, stance);
  return stance;
}

}  // namespace gg::retarget
