#pragma once

#include "greengames/model/model.hpp"

namespace gg {

/// Replaces the normals. Faces that meet at less than `crease_degrees` are shaded as one surface, across UV seams
/// too; 0 shades every face flat. Vertices are split where they need several normals.
void make_normals(Primitive& primitive, float crease_degrees);

}  // namespace gg
