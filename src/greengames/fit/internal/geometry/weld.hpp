#pragma once

#include "greengames/model/model.hpp"

namespace gg::fit {

/// Joins vertices that are equal in every attribute, and drops the triangles that then have no area.
void weld(Primitive& primitive);

/// Orders triangles for the GPU's vertex cache, and vertices by first use.
void order_for_drawing(Primitive& primitive);

}  // namespace gg::fit
