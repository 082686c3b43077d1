#pragma once

#include "greengames/fbx/internal/material/look.hpp"
#include "greengames/fbx/internal/motion/visibility.hpp"
#include "greengames/fbx/internal/scene/scene.hpp"
#include "greengames/fbx/internal/surface/geometry.hpp"
#include "greengames/fbx/read.hpp"
#include "greengames/model/influences.hpp"

/// What makes meshes of geometry: skins, blend shapes and primitives.
namespace gg::fbx {

/// A geometry's skin, as one node draws it.
struct Binding {
  Skin skin;                                     ///< Without joints where the geometry is rigid.
  std::vector<Influences> points;                ///< By point.
  std::vector<std::vector<Influences>> further;  ///< Sets of four more, each by point.
  std::vector<float> dual_shares;                ///< By point, how far it is skinned by dual quaternions; or empty.
  bool inside_out = false;                       ///< The joints mirror the mesh and its node does not, or the reverse.
  bool stray_weights = false;  ///< Some are for points that do not exist, as an edit of the mesh leaves them.
};

/// A point without weights follows the node, as it does in the authoring tool. Without `whole`, each point keeps only
/// its four strongest weights.
[[nodiscard]] Binding read_binding(const ObjectGraph& document, const NodeTree& scene, int node, int geometry,
                                   std::size_t point_count, bool whole);

/// A primitive, and where it came from.
struct Part {
  Primitive primitive;
  std::vector<std::uint32_t> corners;  ///< For each vertex, one of the geometry's corners that it stands for.
  bool lines = false;
};

/// The triangles of the listed polygons, or with `lines` the segments along them, in the file's units. Corners that are
/// alike share a vertex. The look's UV sets come first; `whole` adds the other UV and colour sets.
[[nodiscard]] Part make_part(const ObjectGraph& document, const Geometry& geometry,
                             std::span<const std::uint32_t> polygons, bool lines, const Look& look,
                             const Binding& binding, bool whole);

/// With `keep`, gives the parts a morph for each blend shape of the geometry `object`, and returns those targets.
/// Otherwise it applies the shapes at their saved weights.
[[nodiscard]] std::vector<MorphTarget> add_blend_shapes(const ObjectGraph& document, int object,
                                                        const Geometry& geometry, bool keep, std::span<Part> parts);

/// Makes a part, in the model's units, look at rest as its dual-quaternion skin does.
void match_dual_quaternions(const NodeTree& scene, const Geometry& geometry, const Binding& binding, Part& part);

/// Gives `model`, whose nodes are the scene's, its meshes, skins, materials and images. Centres a scene that is far
/// out.
void add_meshes(const ObjectGraph& document, NodeTree& scene, const Visibility& visibility, const ReadOptions& options,
                Model& model, Diagnostics& log, const Host& host);

}  // namespace gg::fbx
