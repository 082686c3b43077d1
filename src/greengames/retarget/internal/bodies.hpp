#pragma once

#include <optional>
#include <span>
#include <vector>

#include "greengames/retarget/humanoid.hpp"
#include "greengames/retarget/internal/steps.hpp"

/// The steps from one body's clip to another's: pair their parts, compare how they stand, plan each bone, pose them.
namespace gg::retarget {

/// Where the user pairs a bone that has a part with one that has none, both get it.
void share_parts(Humanoid& own, Humanoid& other, std::span<const NodePair> given);

/// Pairs the parts that both bodies have. The other nodes keep their counterparts from `by_name`.
[[nodiscard]] std::vector<int> match_by_part(const Humanoid& own, const Humanoid& other, std::vector<int> by_name,
                                             std::size_t source_nodes);

/// A world matrix's position and rotation. A mirror counts as a negative X scale.
[[nodiscard]] Transform rigid_part(const mat4& matrix);

/// The shortest turn from one direction to another, or none where either is zero.
[[nodiscard]] quat turn_between(vec3 from, vec3 to);

/// The frame whose X is along `across`, and whose Y is as near as can be to `along`.
[[nodiscard]] quat frame_from(vec3 across, vec3 along);

/// How a skeleton stands. A facing is the turn that takes +X to the body's left, +Y up and +Z to its front.
struct Stance {
  Humanoid body;
  std::vector<Transform> rest;  ///< By node, in the world, without scale.
  quat facing = no_turn;
  /// Whether it rests as a T or A pose does: symmetric, on extended legs. Exporters also save any frame of a clip.
  bool rests_neutral = false;

  /// The most neutral pose known, which may be the bind pose, in a space of its own.
  std::vector<Transform> reference;
  std::optional<quat> reference_facing;  ///< Where that pose is neutral.

  // Of a body with legs. Points are in the frame of `facing`.
  float thigh_and_shin = 0;  ///< Their length, or zero where it lacks knees or ankles.
  float hip_height = 0;      ///< Over Y = 0, at rest.
  vec3 home{0};              ///< Below the hips, at the height of a standing ankle.
  bool rests_on_ground = false;
};

[[nodiscard]] Stance measure_stance(const Model& model, Humanoid body);

/// How one of the model's bones follows a bone of another body.
struct Driven {
  int node = none;
  int counterpart = none;
  int carrier = none;   ///< The earlier `Driven` whose motion places it. It need not be above it in the hierarchy.
  int anchor = none;    ///< The `Driven` that is nearest above it in the hierarchy.
  quat axes = no_turn;  ///< From the counterpart's local axes to its own.
  bool slides = false;  ///< It also follows the counterpart's movement away from its place at rest.
  bool scales = false;  ///< It takes the counterpart's scale keys.
};

/// Indices of `Driven`, or `none`.
struct DrivenLeg {
  int thigh = none, shin = none, foot = none, toes = none;
};

struct BodyPlan {
  Stance own, other;
  std::vector<Driven> bones;
  int hips = none;  ///< In `bones`, where both bodies have legs.
  std::array<DrivenLeg, both_sides.size()> legs;
  quat turn = no_turn;  ///< From the source's world to the model's.
  float ratio = 1;      ///< The model's legs over the source's, or else its size over the source's.
};

/// `by_name` tells which of the pairing's counterparts are namesakes, as bones of one family of rigs are.
[[nodiscard]] BodyPlan plan_body(const Model& model, const Model& source, Stance own, Stance other,
                                 const Pairing& pairing, std::span<const int> by_name);

/// One of `source`'s clips as it moves the other body.
[[nodiscard]] Clip transfer(const Clip& clip, const Model& source, const Model& model, const BodyPlan& plan);

}  // namespace gg::retarget
