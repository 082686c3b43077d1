#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "greengames/fo3d/internal/compose/cut.hpp"
#include "greengames/fo3d/internal/wardrobe.hpp"

namespace gg::fo3d {

/// One part of one member's mesh, as the layers leave it.
struct Piece {
  const FileMesh* mesh = nullptr;
  const Part* part = nullptr;
  std::vector<int> textures;  ///< The wardrobe's images, by slot.
  std::string_view effect;
  std::optional<Surface> edited;  ///< Only where a cut changed it.
  int visible = none;             ///< Into `Outfit::meshes`.

  [[nodiscard]] const Primitive& primitive() const { return edited ? edited->primitive : *part->primitive; }
  /// The part's material with the texture of slot 0.
  [[nodiscard]] Material material() const;
};

struct Dressed {
  Outfit outfit;              ///< Without batches.
  std::vector<Piece> pieces;  ///< Those that are drawn, in the order of their meshes.
};

/// Applies the layers and the cuts.
[[nodiscard]] Dressed dress(const Wardrobe& wardrobe, const Layers& layers, std::optional<AnimationKey> request);

/// The outfit's joint that drives one of a member's: the wearer's, where they share it.
[[nodiscard]] int driving_joint(const Member& member, int joint);

/// Whether a mesh's triangles are clockwise once posed, given the outfit's rest pose.
[[nodiscard]] bool is_mirrored(const FileMesh& mesh, const Member& member, std::span<const mat4> rest);

/// Merges the pieces into batches, which finishes the outfit.
[[nodiscard]] Outfit batch(const Wardrobe& wardrobe, Dressed dressed);

}  // namespace gg::fo3d
