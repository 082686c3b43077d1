#include "greengames/anim/rig.hpp"

#include <algorithm>
#include <cassert>

#include "greengames/anim/internal/kernels/kernels.hpp"
#include "greengames/model/hierarchy.hpp"
#include "greengames/model/pose.hpp"

namespace gg::anim {

Pose::Pose(const Rig& rig) : Pose(rig.rest()) {}

Pose::Pose(std::span<const Transform> locals, InstructionSet instructions)
    : size_(locals.size()), blocks_(blocks_for(locals.size())), set_(instructions) {
  for (std::size_t node = 0; node < blocks_.size() * block_size; ++node) {
    set(static_cast<int>(node), node < size_ ? locals[node] : Transform());
  }
}

Transform Pose::get(int node) const {
  const auto read = [&](Property property, std::size_t component) {
    return blocks_[node / block_size][channel(property) + component][node % block_size];
  };
  const auto xyz = [&](Property property) { return vec3(read(property, 0), read(property, 1), read(property, 2)); };
  const vec4 rotation(xyz(Property::rotation), read(Property::rotation, 3));
  return {xyz(Property::translation), to_quat(glm::normalize(rotation)), xyz(Property::scale)};
}

void Pose::set(int node, Property property, vec4 value) {
  for (int component = 0; component < components_of(property); ++component) {
    blocks()[node / block_size][channel(property) + component][node % block_size] = value[component];
  }
}

void Pose::set(int node, const Transform& local) {
  for (const Property property : all_properties) set(node, property, get_property(local, property));
}

void Pose::rotate(int node, quat turn) { set(node, Property::rotation, to_key(get(node).rotation * turn)); }

Rig::Rig(const Model& model, InstructionSet set) : rest_(std::make_shared<Pose>(local_pose(model), set)) {
  parents_.reserve(model.nodes.size());
  for (const Node& node : model.nodes) parents_.push_back(node.parent);
  schedule_ = std::make_shared<Schedule>(parents_);
}

Mask::Mask(const Rig& rig, float weight) : blocks_(blocks_for(rig.size())) { fill(weight); }

void Mask::set_subtree(const Rig& rig, int node, float weight) {
  for (int other = node; other < std::ssize(rig); ++other) {
    if (Tree(rig.parents()).is_within(other, node)) set(other, weight);
  }
}

void Mask::fill(float weight) {
  for (Lanes& block : blocks_) block.fill(weight);
}

void blend(Pose& pose, const Pose& other, float weight, const Mask* mask) {
  assert(pose.size() == other.size() && (mask == nullptr || mask->blocks().size() == pose.blocks().size()));
  pose.instruction_set().kernels().blend(pose, other, weight, mask);
}

void to_world(const Rig& rig, const Pose& pose, std::span<Affine> world, const Affine& root,
              std::span<const Pin> pins) {
  assert(pose.size() == rig.size() && world.size() >= rig.size() && std::ranges::is_sorted(pins, {}, &Pin::node));
  rig.rest().instruction_set().kernels().to_world(rig, pose, world.data(), root, pins);
}

}  // namespace gg::anim
