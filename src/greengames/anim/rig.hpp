#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "greengames/anim/affine.hpp"
#include "greengames/anim/lanes.hpp"
#include "greengames/anim/simd.hpp"
#include "greengames/model/model.hpp"

/// Playback. A `Rig`, `Animation`, `Binding` or `SkinnedMesh` never changes, so instances and threads share it.
/// Only constructors allocate. Nodes have the numbers that they have in the `Model`, and there may be any number.
namespace gg::anim {

class Rig;
struct Schedule;

[[nodiscard]] constexpr int components_of(Property property) { return property == Property::rotation ? 4 : 3; }

/// A local transform for each node of a rig. Assigning one pose of a rig to another allocates nothing.
class Pose {
 public:
  /// Rotation x, y, z, w (of any length but zero), translation x, y, z, scale x, y, z.
  using Block = std::array<Lanes, 10>;

  /// Where in a block a property starts.
  [[nodiscard]] static constexpr std::size_t channel(Property property) {
    return property == Property::rotation ? 0 : property == Property::translation ? 4 : 7;
  }

  /// The rest pose.
  explicit Pose(const Rig& rig);
  explicit Pose(std::span<const Transform> locals, InstructionSet instructions = {});

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Transform get(int node) const;
  void set(int node, const Transform& local);
  /// Sets one property, from the form that keys have.
  void set(int node, Property property, vec4 value);
  /// Turns a node, and so its descendants, about its own axes.
  void rotate(int node, quat turn);

  [[nodiscard]] std::span<Block> blocks() { return blocks_; }
  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  [[nodiscard]] InstructionSet instruction_set() const { return set_; }

 private:
  std::size_t size_;
  std::vector<Block> blocks_;
  InstructionSet set_;
};

/// A model's hierarchy and rest pose. It keeps no reference to the model.
class Rig {
 public:
  explicit Rig(const Model& model, InstructionSet set = {});

  [[nodiscard]] std::size_t size() const { return parents_.size(); }
  [[nodiscard]] int parent(int node) const { return parents_[node]; }
  [[nodiscard]] std::span<const int> parents() const { return parents_; }
  [[nodiscard]] const Pose& rest() const { return *rest_; }
  [[nodiscard]] const Schedule& schedule() const { return *schedule_; }

 private:
  friend class Animation;

  std::vector<int> parents_;
  std::shared_ptr<const Pose> rest_;
  std::shared_ptr<const Schedule> schedule_;
};

/// A weight from 0 to 1 for each node of a rig.
class Mask {
 public:
  explicit Mask(const Rig& rig, float weight = 0);

  [[nodiscard]] float get(int node) const { return blocks_[node / block_size][node % block_size]; }
  void set(int node, float weight) { blocks_[node / block_size][node % block_size] = weight; }
  /// Sets a node and all its descendants.
  void set_subtree(const Rig& rig, int node, float weight);
  void fill(float weight);

  [[nodiscard]] std::span<const Lanes> blocks() const { return blocks_; }

 private:
  std::vector<Lanes> blocks_;
};

/// Moves `pose` towards `other` by `weight`, times each node's weight in `mask` if there is one. Rotations are mixed
/// linearly, the short way round. With a weight of 1, a mask lays one pose over part of another.
void blend(Pose& pose, const Pose& other, float weight, const Mask* mask = nullptr);

/// Gives a node a world matrix from outside, such as that of the same joint in the character that wears this model.
struct Pin {
  int node = none;
  Affine world;
};

/// Writes each node's world matrix. Nodes without a parent hang from `root`. A pinned node ignores its parent and its
/// local transform, and its descendants follow it. `pins` is sorted by node.
void to_world(const Rig& rig, const Pose& pose, std::span<Affine> world, const Affine& root = {},
              std::span<const Pin> pins = {});

}  // namespace gg::anim
