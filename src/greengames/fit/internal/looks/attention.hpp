#pragma once

#include "greengames/fit/internal/looks/figure.hpp"
#include "greengames/fit/internal/step.hpp"

namespace gg::fit {

/// How much the surface around a point shows, for each unit of its area.
struct Attention {
  float seen = 0;     ///< About 1 where nothing ever hides it, and 0 where something always does.
  float pattern = 0;  ///< The part of that in which its maps have a pattern, which would be seen to slide.
  float relief = 0;   ///< The part in which its shading changes, for any reason.
  float outline = 0;  ///< How often it ends against something far behind. Cords and rims go well over 1.
};

/// Measures that for every vertex, from all sides, at rest and in the clips, and notes it in a named attribute, so that
/// it follows the vertex through any edit. Vertices at one place get the same. Each mesh has one user.
void mark_attention(Model& model, const Maps& maps, const Host& host);
void unmark_attention(Model& model);

/// The attribute, whose values have the order of `Attention`'s members.
[[nodiscard]] inline const std::vector<vec4>& marks_of(const Primitive& marked) {
  return marked.named_attributes.back().values;
}
[[nodiscard]] inline Attention to_attention(vec4 mark) { return {mark.x, mark.y, mark.z, mark.w}; }

}  // namespace gg::fit
