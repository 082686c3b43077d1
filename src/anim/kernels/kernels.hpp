#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/anim/crowd.hpp"
#include "greengames/anim/packing/packed_clip.hpp"

namespace gg::anim {

/// The local matrices of a block of nodes, in the order that transposing vectors leaves them.
struct LocalBlock {
  static constexpr std::size_t row_stride = 4 * block_size;
  static constexpr std::size_t floats = 3 * row_stride;

  /// Where a node's first row starts, in floats from the first block.
  [[nodiscard]] static constexpr std::size_t offset(std::size_t node) {
    return node / block_size * floats + node % 4 * block_size + node % block_size / 4 * 4;
  }

  alignas(Lanes) std::array<float, floats> numbers;
};

/// A crowd is composed this many instances at a time, so that one's work fills the other's waits for its parents.
inline constexpr std::size_t crowd_group = 2;

/// One node's part in composing a crowd. World matrices are numbered by step from 1; matrix 0 is the identity.
struct CrowdStep {
  Affine inverse_bind;
  std::uint32_t local = 0;  ///< Its `LocalBlock::offset`.
  std::uint32_t parent = 0;
  int joint = none;
};

/// What one thread needs to animate a crowd.
struct CrowdWorkspace {
  std::vector<Pose> poses;         ///< Two for each instance of a group.
  std::vector<LocalBlock> locals;  ///< For each instance of a group in turn.
  std::vector<Lanes> worlds;       ///< Each matrix for each instance of a group, padded to four rows.
};

struct CrowdPlan {
  Pose rest;
  std::vector<CrowdStep> steps;  ///< By rising depth.
  std::size_t joints = 0;
};

/// The inner loops, compiled for one instruction set. The public functions of the same names give their contracts.
struct Kernels {
  void (*sample)(const PackedClip&, float seconds, Pose&);
  void (*blend)(Pose&, const Pose& other, float weight, const Mask*);
  void (*to_world)(const Rig&, const Pose&, Affine* world, const Affine& root, std::span<const Pin>);
  void (*to_palette)(const Binding&, const Affine* world, Affine* palette);
  void (*skin_vertices)(const SkinnedMesh&, const Affine* palette, vec3* positions, vec3* normals);
  void (*animate)(const CrowdPlan&, CrowdWorkspace&, std::span<const Instance>, Affine* palettes);
};

[[nodiscard]] const Kernels& kernels();

/// The part of sampling that is not vectorised.
void sample_exact_tracks(const PackedClip& clip, float seconds, Pose& pose);

}  // namespace gg::anim
