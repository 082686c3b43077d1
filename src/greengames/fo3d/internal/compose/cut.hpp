#pragma once

#include <vector>

#include "greengames/fo3d/bundle.hpp"
#include "greengames/fo3d/skeleton.hpp"

namespace gg::fo3d {

struct Piece;

/// Triangles that can be cut.
struct Surface {
  Primitive primitive;
  std::vector<vec3> rest;  ///< Where each vertex is compared with shapes.
};

/// Removes what is inside a shape. Border triangles are split exactly, with new vertices only on the shape's surface,
/// so neighbours still meet edge to edge. A triangle that lies on that surface goes if it faces outwards.
void subtract(Surface& surface, const CutShape& shape);

/// Applies one `Cut` directive, with its unskinning, to a piece of the model that has `skeleton`.
void apply_cut(const Cut& cut, const CutShapes& shapes, const Skeleton& skeleton, Piece& piece);

}  // namespace gg::fo3d
