#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/anim/crowd.hpp"
#include "greengames/anim/internal/kernels/schedule.hpp"
#include "greengames/anim/internal/packing/packed_clip.hpp"

namespace gg::anim {

/// What composing instances needs to know of a node.
struct CrowdNode {
  Affine inverse_bind;
  Affine rest_matrix;
  std::array<vec4, cells_per_node> rest;  ///< By `Property`.
  std::uint32_t node = 0;
  std::uint32_t depth = 0;
  int joint = none;
  bool has_children = false;
  bool read_back = false;  ///< Whether the rig's `Schedule` loads its world matrix, rather than only carrying it.
};

struct CrowdPlan {
  Rig rig;
  std::vector<CrowdNode> nodes;
  std::vector<CrowdNode> steps;  ///< The nodes depth first, so that each depth needs one world matrix.
  std::size_t joints = 0;
};

/// One property of every instance of a block, each at its `transposed_place`.
using CellValues = std::array<Lanes, 4>;

/// What one thread needs to animate instances.
struct CrowdWorkspace {
  // For an instance on its own.
  Pose pose;
  Pose other;
  std::vector<Affine> world;

  // For a block of instances, each in a lane.
  std::array<std::vector<Lanes>, 2> unpacked, values;  ///< On their way to an instance's lane, and the next one's.
  /// By cell, for `Instance::animation` and `Instance::other`. They are at rest between blocks.
  std::array<std::vector<CellValues>, 2> poses;
  std::vector<PropertyBits> touched;
  std::vector<Affine> spare;                  ///< The palettes of a block with empty lanes.
  std::vector<std::array<Lanes, 12>> worlds;  ///< A matrix for each depth.
};

/// The room that sampling `count` components needs, as each table writes whole blocks of rotations and whole vectors.
[[nodiscard]] constexpr std::size_t blocks_for_values(std::size_t count) { return blocks_for(count) + 2 * 4 + 2; }

/// The same for the two unpacked rows of a `BitTable`, which are read in whole vectors.
[[nodiscard]] constexpr std::size_t blocks_for_unpacking(std::size_t count) {
  return 2 * blocks_for(std::min(count, BitTable::most_fields)) + 1;
}

/// The inner loops, compiled for one instruction set. The public functions of the same names give their contracts.
struct Kernels {
  const char* name;
  void (*sample)(const PackedClip&, float seconds, Pose&);
  void (*blend)(Pose&, const Pose& other, float weight, const Mask*);
  void (*to_world)(const Rig&, const Pose&, Affine* world, const Affine& root, std::span<const Pin>);
  void (*to_palette)(const Binding&, const Affine* world, Affine* palette);
  void (*skin_vertices)(const SkinnedMesh&, const Affine* palette, vec3* positions, vec3* normals);
  void (*animate)(const CrowdPlan&, CrowdWorkspace&, std::span<const Instance>, Affine* palettes);
  void (*animate_one)(const CrowdPlan&, CrowdWorkspace&, const Instance&, Affine* palette);
};

}  // namespace gg::anim
