#pragma once

#include <span>
#include <string>
#include <vector>

#include "greengames/fo3d/description.hpp"
#include "greengames/fo3d/settings.hpp"

namespace gg::fo3d {

// Limits on one outfit, which descriptions that attach each other many times over could pass.
inline constexpr std::size_t most_members = 1024;  ///< Also of emitters.
inline constexpr std::size_t most_outfit_joints = 250'000;
inline constexpr std::size_t most_outfit_triangles = 5'000'000;

struct Body;

/// One model of an outfit: the character's own, or an attached one.
struct Member {
  const Body* body = nullptr;
  const Link* link = nullptr;  ///< The one that attached it; null for the first member.
  int parent = none;           ///< An earlier member.
  int first_joint = 0;         ///< Where its joints start among the outfit's.
  int anchor = none;           ///< The outfit's joint that it hangs from, or `none` for its parent's root.
  /// Without a `Link`: for each of its joints, the outfit's joint that it shares a name with, or `none`.
  std::vector<int> shared_joints;
  Transform transform;  ///< The product of its links' T, R and S.
  float speed = 1;
  std::vector<const Link*> links;  ///< Those of its own description that are active, in the order that they apply.

  [[nodiscard]] const Description& description() const;
  bool operator==(const Member&) const = default;
};

/// A mesh that is drawn.
struct VisibleMesh {
  std::string file;
  std::string name;
  int member = 0;
  int layer = 0;  ///< The one that attached its member; 0 for the character's own meshes.

  bool operator==(const VisibleMesh&) const = default;
};

struct HiddenMesh {
  std::string file;
  std::string name;
  std::string by;  ///< Where the `DisableMesh` or `Cut` stands: "hero.fo3d:12".

  bool operator==(const HiddenMesh&) const = default;
};

/// A layer with a value, which is skipped.
struct DisabledLayer {
  int member = 0;
  int layer = 0;
  std::string by;  ///< Where the `DisableLayer` stands.

  bool operator==(const DisabledLayer&) const = default;
};

/// A run of a batch's triangles that come from one mesh and material. A host with effects of its own can ignore
/// sections and draw the batch in one call.
struct Section {
  int mesh = 0;  ///< Into `Outfit::meshes`.
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  int texture = none;  ///< Slot 0, into `Character::images`, even where the batch has an atlas page for it.
  Material material;   ///< With `texture` as its base colour. Its images are those of `Character::images`.

  bool operator==(const Section&) const = default;
};

/// A vertex is drawn at the weighted sum of `world[joint] * inverse_bind * position`.
struct BatchJoint {
  int joint = 0;  ///< Among the outfit's.
  mat4 inverse_bind{1};

  bool operator==(const BatchJoint&) const = default;
};

/// Meshes that share an effect and textures, merged for one draw call.
struct Batch {
  std::string effect;                 ///< A resource name; empty for the default.
  std::vector<std::string> textures;  ///< Resource names or atlas pages, by slot; empty for an unused slot.
  std::vector<BatchJoint> joints;     ///< At most `Settings::bones_per_batch`.
  /// Always skinned, to `joints`, with at least one UV set, and anticlockwise once posed. Cuts leave unused vertices.
  Primitive geometry;
  std::vector<Section> sections;

  bool operator==(const Batch&) const = default;
};

struct Emitter {
  std::string resource;
  std::string bone;
  int member = 0;
  int joint = 0;               ///< Among the outfit's.
  const Link* link = nullptr;  ///< Has the offset and the angle.

  bool operator==(const Emitter&) const = default;
};

/// The composition of one set of layer values. It is immutable, shared by every instance that wears it, and points
/// into its `Character`, which must outlive it.
struct Outfit {
  Layers layers;  ///< After `AnimLayerValue`.
  std::vector<Member> members;
  int joint_count = 0;
  std::vector<VisibleMesh> meshes;
  std::vector<HiddenMesh> hidden;
  std::vector<DisabledLayer> disabled_layers;
  std::vector<Batch> batches;
  std::vector<Emitter> emitters;

  bool operator==(const Outfit&) const = default;
};

/// Each joint's world matrix at rest, for a character on the origin that faces 0 degrees.
[[nodiscard]] std::vector<mat4> rest_pose(const Outfit& outfit);

/// For each joint, its parent within the same member, or `none`.
[[nodiscard]] std::vector<int> joint_parents(const Outfit& outfit);

/// Where each of a batch's vertices is drawn, given the world matrices of the outfit's joints.
[[nodiscard]] std::vector<vec3> posed_positions(const Batch& batch, std::span<const mat4> world);

}  // namespace gg::fo3d
