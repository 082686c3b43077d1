#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "greengames/anim/animation.hpp"
#include "greengames/fo3d/baked/container.hpp"
#include "greengames/fo3d/character.hpp"
#include "greengames/fo3d/skeleton.hpp"

/// A bundle, with everything worked out that does not depend on the layers.
namespace gg::fo3d {

/// The entry of a bundle's table.
template <class Table>
[[nodiscard]] const auto& required(const Table& table, const std::string& name) {
  const auto found = table.find(name);
  if (found == table.end()) refuse_bundle(name, "it is used but missing");
  return found->second;
}

/// One primitive of a mesh.
struct Part {
  const Primitive* primitive = nullptr;
  Material material;       ///< Its images are those of the wardrobe.
  std::vector<vec3> rest;  ///< Its positions at rest, in its file's coordinates.
  Box box;                 ///< Of `rest`.
  /// The joints of its skin that have weight, rising. A rigid part has joint 0, which stands for its node.
  std::vector<std::uint16_t> joints;
};

struct FileMesh {
  std::string name;
  int node = 0;
  bool skinned = false;
  int depth = 0;  ///< Of its node.
  Skin skin;      ///< For a rigid mesh, its node alone.
  /// Whether its triangles need reversing where its first joint's world matrix does not mirror.
  bool inside_out = false;
  std::vector<Part> parts;
};

/// A description with its meshes, skeleton and clips.
struct Body {
  const Description& description;
  const std::vector<FileMesh>& meshes;
  Skeleton skeleton;
  Model motion;  ///< The skeleton's nodes, with the clips that the description uses.
  std::map<AnimationKey, FoundAnimation> animations;
  anim::Rig rig;
  std::vector<anim::Animation> clips;  ///< Those of `motion`.
  /// That of its first `Anim`, whose first frame it holds until it plays something.
  std::optional<FoundAnimation> opening;

  /// Applies the aliases. Null where the pair is missing.
  [[nodiscard]] const FoundAnimation* find(AnimationKey request) const;
  /// Every request that finds a clip.
  [[nodiscard]] std::set<AnimationKey> requests() const;
};

struct Wardrobe {
  Wardrobe(Bundle loaded, const Atlas& atlas, const Host& host);

  Bundle bundle;
  std::vector<TextureImage> images;
  std::map<std::string, int, std::less<>> image_numbers;
  std::map<std::string, std::vector<FileMesh>, std::less<>> meshes;  ///< By mesh file.
  std::map<std::string, Body, std::less<>> bodies;
  std::set<AnimationKey> layer_requests;  ///< The pairs that have an `AnimLayerValue` in any description.
  const Body* main = nullptr;
};

}  // namespace gg::fo3d
