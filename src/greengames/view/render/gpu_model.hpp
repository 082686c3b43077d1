#pragma once

#include <span>
#include <vector>

#include "greengames/view/render/shaders.hpp"
#include "greengames/view/render/textures.hpp"

namespace gg::view {

/// The indices of a batch that one node draws.
struct NodeRun {
  int node = none;
  int first = 0;
  int count = 0;
};

/// Triangles that one call draws, for any number of instances.
struct GpuBatch {
  Features features;
  AlphaMode alpha_mode = AlphaMode::opaque;
  float cutoff = 0;       ///< Fragments with at least this alpha are solid.
  bool has_solid = true;  ///< Whether any can be.
  vec3 centre{0};         ///< At rest, for sorting.
  int index_count = 0;
  std::vector<NodeRun> runs;  ///< In order.
  GlObject vertex_array;
  std::vector<GlObject> buffers;
  GlObject material;
  std::array<SharedTexture, texture_slots.size()> textures;
  std::array<unsigned, texture_slots.size()> samplers{};
};

/// A model's meshes on the GPU, merged by material.
class GpuModel {
 public:
  /// `slots` gives, for each node, where its mesh's matrices start in an instance's palette: one for each joint of its
  /// skin, or else the node's world matrix. A node whose slot is `none`, or every node where `slots` is empty, is fixed
  /// in its rest pose. `shadings` is by material, or empty.
  GpuModel(const Model& model, std::span<const int> slots, Textures& textures, std::span<const Shading> shadings = {});

  [[nodiscard]] std::span<const GpuBatch> batches() const { return batches_; }
  /// Rises in order of creation, which gives draws an order that repeats.
  [[nodiscard]] std::uint32_t serial() const { return serial_; }

 private:
  std::vector<GpuBatch> batches_;
  std::uint32_t serial_;
};

}  // namespace gg::view
