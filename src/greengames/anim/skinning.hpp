#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "greengames/anim/rig.hpp"

namespace gg::anim {

/// A skin's joints and inverse bind matrices.
class Binding {
 public:
  explicit Binding(const Skin& skin, InstructionSet set = {});

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::span<const int> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const Affine> inverse_binds() const { return inverse_binds_; }
  [[nodiscard]] InstructionSet instruction_set() const { return set_; }

 private:
  std::vector<int> nodes_;
  std::vector<Affine> inverse_binds_;
  InstructionSet set_;
};

/// Writes, for each joint, its world matrix times its inverse bind matrix.
void to_palette(const Binding& binding, std::span<const Affine> world, std::span<Affine> palette);

/// A primitive's vertices, laid out for `skin_vertices`. One without joints follows entry 0 of the palette, so a rigid
/// mesh takes its node's world matrix as a palette of one.
class SkinnedMesh {
 public:
  struct Block {
    std::array<Lanes, 3> positions;
    std::array<Lanes, 3> normals;
    std::size_t joint_count = 0;  ///< How many joints move any of its vertices.
  };

  explicit SkinnedMesh(const Primitive& primitive, InstructionSet set = {});

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  /// The joints of each block in turn, and each one's weight on that block's vertices.
  [[nodiscard]] std::span<const std::uint16_t> joints() const { return joints_; }
  [[nodiscard]] std::span<const Lanes> weights() const { return weights_; }
  [[nodiscard]] InstructionSet instruction_set() const { return set_; }

 private:
  std::size_t size_;
  std::vector<Block> blocks_;
  std::vector<std::uint16_t> joints_;
  std::vector<Lanes> weights_;
  InstructionSet set_;
};

/// Writes `mesh.size()` positions, and as many unit normals unless `normals` is empty. Normals go through the same
/// matrices as positions, as in a vertex shader, which is exact where scales are uniform.
void skin_vertices(const SkinnedMesh& mesh, std::span<const Affine> palette, std::span<vec3> positions,
                   std::span<vec3> normals = {});

}  // namespace gg::anim
