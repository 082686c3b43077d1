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
  std::array<float, std::tuple_size_v<Pose::Block>> rest;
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

/// What one thread needs to animate instances.
struct CrowdWorkspace {
  // For an instance on its own.
  Pose pose;
  Pose other;
  std::vector<Affine> world;

  // For a block of instances, each in a lane.
  std::vector<Lanes> values;  ///< What each instance has sampled, before it goes to its lane.
  /// By slot, for `Instance::animation` and `Instance::other`. They are at rest between blocks.
  std::array<std::vector<Lanes>, 2> poses;
  std::vector<PropertyBits> touched;
  std::vector<Affine> spare;                  ///< The palettes of a block with empty lanes.
  std::vector<std::array<Lanes, 12>> worlds;  ///< A matrix for each depth.
};

/// The room that sampling `count` numbers needs, as whole vectors are written.
[[nodiscard]] constexpr std::size_t blocks_for_values(std::size_t count) { return blocks_for(count) + 1; }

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

/// The part of sampling that is not vectorised. Slots are `stride` floats apart.
void sample_exact_tracks(const PackedClip& clip, float seconds, float* numbers, std::size_t stride);

}  // namespace gg::anim
