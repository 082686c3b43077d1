#pragma once

#include "greengames/fbx/internal/scene/scene.hpp"
#include "greengames/model/influences.hpp"

namespace gg::fbx {

/// A geometry's skin, as one node draws it.
struct Binding {
  Skin skin;                       ///< Without joints where the geometry is rigid.
  std::vector<Influences> points;  ///< By point.
  bool inside_out = false;         ///< The joints mirror the mesh and its node does not, or the reverse.
  bool dual_quaternion = false;
  bool stray_weights = false;  ///< Some are for points that do not exist, as an edit of the mesh leaves them.
};

/// A point without weights follows the node, as it does in the authoring tool.
[[nodiscard]] Binding read_binding(const ObjectGraph& document, const NodeTree& scene, int node, int geometry,
                                   std::size_t point_count);

}  // namespace gg::fbx
