#pragma once

#include <vector>

#include "greengames/model/model.hpp"

/// The example character: 1.8 m tall, facing +Z, with its left side towards +X.
namespace gg::robot {

/// Also the first nodes of the model. Each right limb follows its left one by `limb_bones`.
enum Bone : std::uint16_t {
  root,
  hips,
  spine,
  head,
  antenna,
  arm_l,
  forearm_l,
  hand_l,
  thigh_l,
  shin_l,
  foot_l,
  arm_r,
  forearm_r,
  hand_r,
  thigh_r,
  shin_r,
  foot_r,
  bone_count,
};
inline constexpr int limb_bones = arm_r - arm_l;

/// Of the thigh, and of the shin.
inline constexpr float leg_bone_length = 0.24F;

/// The texture's lower half is a strip for each paint, lighter at the top. Its upper half holds the two screens.
enum class Paint : std::uint8_t { green, cream, steel, dark, orange, face, badge };
inline constexpr int plain_paints = 5;

/// The texture coordinates of a spot on a part, from (0, 0) at its top left to (1, 1).
[[nodiscard]] vec2 uv_of(Paint paint, vec2 spot);

/// A PNG.
[[nodiscard]] Bytes paint_texture();

/// Bones, meshes and materials.
[[nodiscard]] Model build_body();

[[nodiscard]] std::vector<Clip> build_clips(const Model& body);

}  // namespace gg::robot
