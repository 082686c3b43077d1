#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "greengames/fo3d/internal/wardrobe.hpp"
#include "greengames/fo3d/transparency.hpp"

/// The steps that make an outfit: dressing, which cuts as it ends, then batching for a renderer or flattening for a
/// file.
namespace gg::fo3d {

/// Triangles that can be cut.
struct Surface {
  Primitive primitive;
  std::vector<vec3> rest;  ///< Where each vertex is compared with shapes.
};

/// One part of one member's mesh, as the layers leave it.
struct Piece {
  const FileMesh* mesh = nullptr;
  const Part* part = nullptr;
  std::vector<int> textures;  ///< The wardrobe's images, by slot.
  std::string_view effect;
  std::optional<Surface> edited;  ///< Only where a cut changed it.
  int visible = none;             ///< Into `Outfit::meshes`.
  std::vector<const Cut*> cuts;   ///< Those that reach it, in order, where they are only noted.

  [[nodiscard]] const Primitive& primitive() const { return edited ? edited->primitive : *part->primitive; }
  /// The part's material with the texture of slot 0.
  [[nodiscard]] Material material() const;
};

struct Dressed {
  Outfit outfit;              ///< Without batches.
  std::vector<Piece> pieces;  ///< Those that are drawn, in the order of their meshes.
};

enum class Cutting : std::uint8_t { make, note };

/// Applies the layers and the cuts.
[[nodiscard]] Dressed dress(const Wardrobe& wardrobe, const Layers& layers, std::optional<AnimationKey> request,
                            Cutting cutting = Cutting::make);

/// Removes what is inside a shape. Border triangles are split exactly, with new vertices only on the shape's surface,
/// so neighbours still meet edge to edge. A triangle that lies on that surface goes if it faces outwards.
void subtract(Surface& surface, const CutShape& shape);

/// Applies one `Cut` directive, with its unskinning, to a piece of the model that has `skeleton`.
void apply_cut(const Cut& cut, const CutShapes& shapes, const Skeleton& skeleton, Piece& piece);

/// The outfit's joint that drives one of a member's: the wearer's, where they share it.
[[nodiscard]] int driving_joint(const Member& member, int joint);

/// Whether a mesh's triangles are clockwise once posed, given the outfit's rest pose.
[[nodiscard]] bool is_mirrored(const FileMesh& mesh, const Member& member, std::span<const mat4> rest);

/// Merges the pieces into batches, which finishes the outfit.
[[nodiscard]] Outfit batch(const Wardrobe& wardrobe, Dressed dressed);

struct Flattened {
  Model model;
  std::vector<int> nodes_up_to;  ///< By member, how many nodes it and those before it have for their joints.
};

/// As `flatten`. Each mesh that has a name in `own_nodes` is drawn by a new node of that name.
[[nodiscard]] Flattened flatten_dressed(const Character& character, const Dressed& dressed,
                                        std::span<const std::string> own_nodes, Diagnostics& log,
                                        const AlphaModeOf& alpha_mode_of, const Host& host);

/// The clips of a flattened outfit. `nodes` has the node of each of the outfit's joints, or `none` for a shared one.
[[nodiscard]] std::vector<Clip> flatten_clips(const Wardrobe& wardrobe, const Outfit& outfit,
                                              std::span<const int> nodes, Diagnostics& log);

}  // namespace gg::fo3d
