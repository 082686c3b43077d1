#include "greengames/anim/skinning.hpp"

#include <algorithm>
#include <cassert>

#include "greengames/anim/internal/kernels/kernels.hpp"
#include "greengames/model/skinning.hpp"

namespace gg::anim {

Binding::Binding(const Skin& skin, InstructionSet set)
    : nodes_(skin.joints), inverse_binds_(skin.inverse_binds.begin(), skin.inverse_binds.end()), set_(set) {}

void to_palette(const Binding& binding, std::span<const Affine> world, std::span<Affine> palette) {
  assert(palette.size() >= binding.size());
  binding.instruction_set().kernels().to_palette(binding, world.data(), palette.data());
}

SkinnedMesh::SkinnedMesh(const Primitive& primitive, InstructionSet set)
    : size_(primitive.positions.size()), blocks_(blocks_for(size_)), set_(set) {
  for (std::size_t vertex = 0; vertex < size_; ++vertex) {
    Block& block = blocks_[vertex / block_size];
    const std::size_t lane = vertex % block_size;
    for (int axis = 0; axis < 3; ++axis) {
      block.positions[axis][lane] = primitive.positions[vertex][axis];
      if (!primitive.normals.empty()) block.normals[axis][lane] = primitive.normals[vertex][axis];
    }
    for_each_influence(primitive, vertex, [&](std::uint16_t joint, float weight) {
      const std::size_t at = std::find(joints_.end() - block.joint_count, joints_.end(), joint) - joints_.begin();
      if (at == joints_.size()) {
        joints_.push_back(joint);
        weights_.emplace_back();
        ++block.joint_count;
      }
      weights_[at][lane] += weight;
    });
  }
}

void skin_vertices(const SkinnedMesh& mesh, std::span<const Affine> palette, std::span<vec3> positions,
                   std::span<vec3> normals) {
  assert(positions.size() >= mesh.size() && (normals.empty() || normals.size() >= mesh.size()));
  mesh.instruction_set().kernels().skin_vertices(mesh, palette.data(), positions.data(),
                                                 normals.empty() ? nullptr : normals.data());
}

}  // namespace gg::anim
